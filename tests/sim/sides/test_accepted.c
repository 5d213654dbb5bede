/* The valid programs of accepted.cu give the same results on the simulator and on a GPU. */
#include "tests/support/test.h"

int run_accepted(void);

START_TEST(what_nvcc_builds_runs)
{
    ck_assert_int_eq(run_accepted(), 0);
    ck_assert_cuda(cudaGetLastError());
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, what_nvcc_builds_runs);
}
