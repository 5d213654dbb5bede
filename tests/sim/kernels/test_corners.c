/* Both back ends must give these results, and the simulator must report nothing. */
#include "corners.h"
#include "tests/support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void *zeros(size_t bytes)
{
    void *memory;
    ck_assert_cuda(cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal));
    return memset(memory, 0, bytes);
}

START_TEST(only_global_atomics_flush_denormals)
{
    float *values = zeros(3 * sizeof *values);
    values[0] = 1e-40F;
    ck_assert_cuda(add_atomically(values));
    ck_assert(values[1] == 0);
    ck_assert(values[2] == 1e-40F);
    ck_assert_cuda(cudaFree(values));
}
END_TEST

START_TEST(partitions_are_numbered)
{
    unsigned *results = zeros(64 * sizeof *results), split = (unsigned)_i * 5;
    ck_assert_cuda(partition(results, split));
    for (unsigned lane = 0; lane < 32; lane++) {
        ck_assert_uint_eq(results[lane], split == 0 ? 10 : 20 + (lane >= split));
        ck_assert_uint_eq(results[32 + lane], 30 + lane % 3);
    }
    ck_assert_cuda(cudaFree(results));
}
END_TEST

/* These are the casts out of range that the simulator lets pass. */
START_TEST(narrow_casts_wrap_and_low_ones_saturate)
{
    float *values = zeros(3 * sizeof *values);
    int *results = zeros(3 * sizeof *results);
    values[0] = 300.5F, values[1] = -40000, values[2] = -3e9F;
    ck_assert_cuda(cast(values, results));
    ck_assert_int_eq(results[0], 300 - 256);
    ck_assert_int_eq(results[1], 65536 - 40000);
    ck_assert_int_eq(results[2], INT_MIN);
    ck_assert_cuda(cudaFree(values));
    ck_assert_cuda(cudaFree(results));
}
END_TEST

START_TEST(last_block_sums)
{
    enum { N = 5003 };
    unsigned *values = zeros(N * sizeof *values), *scratch = zeros(N),
             *total = zeros(sizeof *total);
    srandom(1);
    for (int round = 0; round < 2; round++) {
        unsigned want = 0;
        for (int i = 0; i < N; i++) want += values[i] = (unsigned)random();
        ck_assert_cuda(sum_in_one_launch(values, N, scratch, total));
        ck_assert_uint_eq(*total, want);
    }
    ck_assert_cuda(cudaFree(values));
    ck_assert_cuda(cudaFree(scratch));
    ck_assert_cuda(cudaFree(total));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_global_atomics_flush_denormals);
    tcase_add_loop_test(tests, partitions_are_numbered, 0, 2);
    tcase_add_test(tests, narrow_casts_wrap_and_low_ones_saturate);
    tcase_add_test(tests, last_block_sums);
}
