/* mk/fetch-package, against the stand-ins for apt in mock/. */
#include "tests/support/test.h"

#include <string.h>

static Outcome fetch(const char *environment, const char *folder)
{
    return shell("PATH=\"$PWD/tests/fetch/mock:$PATH\" %s mk/fetch-package \"$SCRATCH/%s\" check",
                 environment, folder);
}

START_TEST(dependencies_come_too_in_any_language)
{
    Outcome outcome = fetch("LC_ALL= LANGUAGE=de", "german");
    ck_assert_status(outcome, 0);
    ck_assert_str_eq(shell("ls \"$SCRATCH/german\"").output, "check\nfetched\nlibsubunit-dev\n");
}
END_TEST

START_TEST(no_stamp_is_left_if_the_dependencies_are_unknown)
{
    Outcome outcome = fetch("APT_CACHE_STATUS=100", "failed");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, "cannot fetch check");
    ck_assert_int_ne(shell("test -e \"$SCRATCH/failed/fetched\"").status, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, dependencies_come_too_in_any_language);
    tcase_add_test(tests, no_stamp_is_left_if_the_dependencies_are_unknown);
}
