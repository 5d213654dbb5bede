/* The toolbox's shims against its plain C references, at awkward sizes, and its program. */
#include "tests/lessons/lesson.h"

#include "ch05_overlap_sort/toolbox/reference.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every test gets seeded arrays of one size, on both sides. */
static size_t n;
static float *floats, *device_floats;
static int *ints, *device_ints, *want;

static void fill(size_t count)
{
    n = count;
    floats = host_array(n, sizeof *floats);
    ints = host_array(n, sizeof *ints);
    want = host_array(n, sizeof *want);
    fill_floats(floats, n, 1, 4, n);
    fill_ints(ints, n, -20, 120, n);
    device_floats = device_copy_of(floats, n, sizeof *floats);
    device_ints = device_copy_of(ints, n, sizeof *ints);
}

static void release(void)
{
    ck_assert_cuda(cudaFree(device_floats));
    ck_assert_cuda(cudaFree(device_ints));
    free(floats);
    free(ints);
    free(want);
}

static void *output_holding(const void *values, size_t item_size)
{
    void *array = output_array(n, item_size);
    ck_assert_cuda(cudaMemcpy(array, values, n * item_size, cudaMemcpyHostToDevice));
    return array;
}

START_TEST(sums_and_summary_are_right)
{
    fill(SIZES[_i]);
    double sum;
    size_t few = n < 1000 ? n : 1000; /* a copy for each is slow */
    ck_assert_cuda(sum_element_by_element(device_floats, few, &sum));
    ck_assert_double_eq(sum, cpu_sum(floats, few));
    ck_assert_cuda(sum_after_one_copy(device_floats, n, &sum));
    ck_assert_double_eq(sum, cpu_sum(floats, n));
    ck_assert_cuda(sum_on_device(device_floats, n, &sum));
    ck_assert_double_eq_tol(sum, cpu_sum(floats, n), 1e-6);
    ck_assert_cuda(sum_of_squares(device_floats, n, 2, &sum));
    ck_assert_double_eq_tol(sum, cpu_sum_of_squares(floats, n, 2), 1e-6);

    Summary got;
    ck_assert_int_eq(summarise(device_floats, n, &got), n ? cudaSuccess : cudaErrorInvalidValue);
    if (n > 0) {
        Summary right = cpu_summarise(floats, n);
        ck_assert_double_eq_tol(got.mean, right.mean, 1e-9);
        ck_assert_double_eq_tol(got.variance, right.variance, 1e-9);
        ck_assert_uint_eq(got.largest_at, right.largest_at);
    }
    release();
}
END_TEST

START_TEST(longest_collatz_chain_is_found)
{
    size_t start;
    ck_assert_cuda(longest_collatz(SIZES[_i], &start));
    ck_assert_uint_eq(start, cpu_longest_collatz(SIZES[_i]));
    if (SIZES[_i] == 32) ck_assert_uint_eq(start, 27); /* known: 111 steps */
}
END_TEST

START_TEST(histogram_scan_and_partition_are_right)
{
    fill(SIZES[_i]);
    enum { BINS = 100 }; /* some values lie outside, at both ends */
    int counts[BINS], *out = output_array(BINS, sizeof *out);
    cpu_histogram(ints, n, counts, BINS);
    ck_assert_cuda(histogram(device_ints, n, out, BINS));
    expect_output(out, counts, BINS, sizeof *out);

    out = output_array(n, sizeof *out);
    cpu_running_totals(ints, n, want);
    ck_assert_cuda(running_totals(device_ints, n, out));
    expect_output(out, want, n, sizeof *out);

    out = output_array(n, sizeof *out);
    cpu_odd_then_even(ints, n, want);
    ck_assert_cuda(odd_then_even(device_ints, n, out));
    expect_output(out, want, n, sizeof *out);
    release();
}
END_TEST

START_TEST(compaction_keeps_values_and_indices)
{
    fill(SIZES[_i]);
    int *want_indices = host_array(n, sizeof(int));
    int *kept = output_array(n, sizeof *kept), *indices = output_array(n, sizeof *indices);
    size_t count;
    ck_assert_cuda(keep_above(device_ints, n, 50, kept, indices, &count));
    ck_assert_uint_eq(count, cpu_keep_above(ints, n, 50, want, want_indices));
    expect_output(kept, want, count, sizeof *kept);
    expect_output(indices, want_indices, count, sizeof *indices);
    free(want_indices);
    release();
}
END_TEST

START_TEST(sort_is_right_with_and_without_scratch)
{
    fill(SIZES[_i]);
    Arena arena = {0};
    int *plain = output_holding(ints, sizeof *ints), *lent = output_holding(ints, sizeof *ints);
    ck_assert_cuda(sort_ints(plain, n, NULL));
    ck_assert_cuda(sort_ints(lent, n, &arena));
    cpu_sort(ints, n);
    expect_output(plain, ints, n, sizeof *ints);
    expect_output(lent, ints, n, sizeof *ints);
    ck_assert_cuda(cudaFree(arena.memory));
    release();
}
END_TEST

START_TEST(particles_move_as_on_the_cpu)
{
    size_t left = SIZES[_i], want_left = left;
    Particle *on_cpu = host_array(left, sizeof *on_cpu);
    scatter_particles(on_cpu, left);
    Particle *particles = device_copy_of(on_cpu, left, sizeof *particles);
    for (int step = 0; step < 2; step++) {
        ck_assert_cuda(particle_step(particles, &left));
        want_left = cpu_particle_step(on_cpu, want_left);
    }
    ck_assert_uint_eq(left, want_left);
    Particle *got = host_copy_of(particles, left, sizeof *got);
    ck_assert_int_eq(memcmp(got, on_cpu, left * sizeof *got), 0);
    ck_assert_cuda(cudaFree(particles));
    free(got);
    free(on_cpu);
}
END_TEST

START_TEST(descent_finds_square_roots)
{
    fill(SIZES[_i]);
    float *x = host_array(n, sizeof *x);
    fill_floats(x, n, 1, 2, 7);
    float *on_device = device_copy_of(x, n, sizeof *x);
    ck_assert_cuda(descend(on_device, device_floats, n, 40));
    ck_assert_cuda(cudaMemcpy(x, on_device, n * sizeof *x, cudaMemcpyDeviceToHost));
    size_t close = 0;
    for (size_t i = 0; i < n; i++) close += fabsf(x[i] - sqrtf(floats[i])) < 1e-3F;
    ck_assert_uint_eq(close, n);
    ck_assert_cuda(cudaFree(on_device));
    free(x);
    release();
}
END_TEST

START_TEST(both_forms_of_axpy_are_right)
{
    fill(SIZES[_i]);
    float *y = host_array(n, sizeof *y);
    fill_floats(y, n, -1, 1, 7);
    float *first = output_holding(y, sizeof *y), *second = output_holding(y, sizeof *y);
    ck_assert_cuda(axpy_with_thrust(device_floats, first, n));
    ck_assert_cuda(axpy_with_kernel(device_floats, second, n));
    for (size_t i = 0; i < n; i++) y[i] += 2 * floats[i];
    expect_output(first, y, n, sizeof *y);
    expect_output(second, y, n, sizeof *y);
    free(y);
    release();
}
END_TEST

static const Mistake MISTAKES[] = {
    {"bad-squares", 1, "WRONG: the sum of", "x + y*y"},
    {"bad-variance", 1, "WRONG: the variance", "not 0.08"},
    {"bad-scatter", 66, "error: global-race", "thrust::scatter"},
    {"bad-pairs", 66, "error: global-race", "simulate.cu"},
};

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sums_and_summary_are_right, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, longest_collatz_chain_is_found, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, histogram_scan_and_partition_are_right, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, compaction_keeps_values_and_indices, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, sort_is_right_with_and_without_scratch, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, particles_move_as_on_the_cpu, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, descent_finds_square_roots, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, both_forms_of_axpy_are_right, 0, SIZE_COUNT);
    add_lesson_tests(tests, (Lesson){"ch05_overlap_sort/toolbox", "crossover", "reorder", MISTAKES,
                                     COUNT(MISTAKES)});
}
