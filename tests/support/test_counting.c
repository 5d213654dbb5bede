/* The last line of `make test` must tell the truth. */
#include "tests/support/test.h"

START_TEST(suite_with_no_tests_fails)
{
    Outcome run = shell("tests/support/run-suite sim build/sim/tests/support/no_tests "
                        "\"$SCRATCH/empty\" && tests/support/tally \"$SCRATCH/empty\"");
    ck_assert_status(run, 1);
    ck_assert_says(run, "this suite has no tests");
    ck_assert_says(run, "0 passed, 1 failed, 0 skipped");
}
END_TEST

START_TEST(suite_that_ends_without_its_counts_fails)
{
    Outcome run =
        shell("cp /bin/true \"$SCRATCH/suite\" && tests/support/run-suite sim "
              "\"$SCRATCH/suite\" \"$SCRATCH/none\" && tests/support/tally \"$SCRATCH/none\"");
    ck_assert_status(run, 1);
    ck_assert_says(run, "0 passed, 1 failed, 0 skipped");
}
END_TEST

START_TEST(suite_with_no_gpu_is_counted_as_skipped)
{
    Outcome run =
        shell("echo 7 0 1 >\"$SCRATCH/sim\" && tests/support/skip-suite \"$SCRATCH/sim\" "
              "\"$SCRATCH/gpu\" && tests/support/tally \"$SCRATCH/sim\" \"$SCRATCH/gpu\"");
    ck_assert_status(run, 0);
    ck_assert_says(run, "7 passed, 0 failed, 9 skipped");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, suite_with_no_tests_fails);
    tcase_add_test(tests, suite_that_ends_without_its_counts_fails);
    tcase_add_test(tests, suite_with_no_gpu_is_counted_as_skipped);
}
