/* The whole programs in cases/, built as a user would build them. Each is right as it stands, and
 * has one mistake under -DBUG. Its first line gives the kind, and `// FAULT` marks the lines that a
 * good report may name. The kinds and lines are model-labelled. */
#include "tests/support/test.h"

#include <glob.h>
#include <stdlib.h>

static glob_t cases;

static Outcome build_and_run(const char *path, const char *flags)
{
    return shell("CUSIM_LEAKS=0 \"$CUSIM\" %s %s -o \"$SCRATCH/case\" --run", flags, path);
}

START_TEST(right_form_is_silent)
{
    ck_assert_str_eq(build_and_run(cases.gl_pathv[_i], "").output, "ok\n");
}
END_TEST

START_TEST(wrong_form_is_reported)
{
    const char *path = cases.gl_pathv[_i];
    Outcome first = build_and_run(path, "-DBUG");
    ck_assert_status(first, 66);
    char *report = strdup(first.output);
    ck_assert_str_eq(shell("CUSIM_LEAKS=0 \"$SCRATCH/case\" 2>&1 | tee \"$SCRATCH/report\"").output,
                     report);

    Outcome kind =
        shell("grep \": error: $(sed -n '1s/.*kind: //p' %s): \" \"$SCRATCH/report\"", path);
    ck_assert_msg(kind.status == 0, "wrong kind:\n%s", report);
    Outcome line = shell(
        "grep -Hn '// FAULT' %s | cut -d: -f1,2 | sed 's/$/:/' | grep -Ff - \"$SCRATCH/report\"",
        path);
    ck_assert_msg(line.status == 0, "no faulty line is named:\n%s", report);
    free(report);
}
END_TEST

void add_tests(TCase *tests)
{
    if (glob("tests/sim/cases/*.cu", 0, NULL, &cases) != 0) exit(1);
    tcase_add_loop_test(tests, right_form_is_silent, 0, (int)cases.gl_pathc);
    tcase_add_loop_test(tests, wrong_form_is_reported, 0, (int)cases.gl_pathc);
}
