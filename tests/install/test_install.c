/* What `make install` and `make dist` produce. The rules run these tests after building all that
 * is installed, so only the scripts are called here. */
#include "tests/support/test.h"

#include <stdlib.h>

#define INSTALL "export PREFIX=\"$SCRATCH/my prefix\"; mk/install install 1.0 $CUDA_LIBRARIES && "
#define BUILD_USER                                                                                 \
    "eval \"${CC:-cc} tests/install/ten_lines.c $(PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\" "      \
    "pkg-config --cflags --libs %s)\" '-o \"$SCRATCH/user\"' "

START_TEST(the_programs_run_from_the_prefix)
{
    Outcome outcome =
        shell(INSTALL "test -z \"$(find \"$PREFIX\" -type l)\" && \"$PREFIX/bin/sort_npy\" --check "
                      "2>&1 | head -1 && "
                      "CUSIM_LEAKS=0 \"$PREFIX/bin/cusim\" -DBUG "
                      "tests/sim/cases/sort_beside_its_own_upload.cu -o \"$SCRATCH/a\" --run");
    ck_assert_says(outcome, "Back end: the cusim simulator");
    ck_assert_says(outcome, "own_upload.cu:30: error: stream-race");
}
END_TEST

START_TEST(plain_cc_links_the_library)
{
    ck_assert_says(shell(INSTALL BUILD_USER "&& \"$SCRATCH/user\"", "overlap_sort_sim"),
                   "-1 2 3: ");
    Outcome outcome =
        shell(INSTALL BUILD_USER "&& echo linked && \"$SCRATCH/user\"", "overlap_sort");
    ck_assert_says(outcome, getenv("SORT_CAN_RUN") ? "linked\n-1 2 3: " : "linked\n3 -1 2: ");
}
END_TEST

START_TEST(destdir_stages_and_uninstall_removes)
{
    Outcome outcome = shell("export DESTDIR=\"$SCRATCH/stage\" PREFIX=/opt/x; mk/install install "
                            "1.0 $CUDA_LIBRARIES >/dev/null && "
                            "head -1 \"$DESTDIR/opt/x/lib/pkgconfig/overlap_sort.pc\" && touch "
                            "\"$DESTDIR/opt/x/bin/other\" && mk/install uninstall && cd "
                            "\"$DESTDIR\" && find . -type f");
    ck_assert_str_eq(outcome.output, "prefix=/opt/x\n./opt/x/bin/other\n");
}
END_TEST

START_TEST(the_tarball_has_every_source)
{
    Outcome outcome = shell("mk/dist test-$$ && tar -xzf build/test-$$.tar.gz -C \"$SCRATCH\" && "
                            "rm build/test-$$.tar.gz && cd \"$SCRATCH\"/test-* && "
                            "test ! -e build && test ! -e ch05_overlap_sort/run && make -n NVCC= "
                            "all objects >/dev/null && ls ch01*/exercises");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, ".cu\n");
}
END_TEST

START_TEST(an_unfit_compiler_gets_advice)
{
    ck_assert_status(shell("mk/check-compiler ${CC:-cc}"), 0);
    ck_assert_says(shell("mk/check-compiler no-such-c++ 2>&1"), "no-such-c++ is missing");
    Outcome old = shell("mk/check-compiler ${CC:-cc} -U__clang__ -U__GNUC__ -D__GNUC__=10 2>&1");
    ck_assert_status(old, 1);
    ck_assert_says(old, "needs g++ 11");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_unfit_compiler_gets_advice);
    tcase_add_test(tests, the_programs_run_from_the_prefix);
    tcase_add_test(tests, destdir_stages_and_uninstall_removes);
    tcase_add_test(tests, the_tarball_has_every_source);
    if (system("command -v pkg-config >/dev/null") == 0)
        tcase_add_test(tests, plain_cc_links_the_library);
    else
        skip_test("plain_cc_links_the_library", "pkg-config is not installed");
}
