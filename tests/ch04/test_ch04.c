/* Chapter 4's kernels and stream patterns at awkward sizes, and its program. */
#include "tests/lessons/lesson.h"

#include "ch04_streams/experiments/events.h"
#include "ch04_streams/experiments/graphs.h"
#include "ch04_streams/experiments/matrices.h"
#include "ch04_streams/experiments/overlaps.h"
#include "ch04_streams/experiments/product.h"
#include "ch04_streams/kernels.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"

#include <stdlib.h>

static int *random_ints(size_t n, uint64_t seed)
{
    int *values = host_array(n, sizeof *values);
    fill_ints(values, n, -99, 99, seed);
    return values;
}

START_TEST(slow_double_doubles)
{
    size_t n = SIZES[_i];
    int *values = random_ints(n, n);
    int *in = device_copy_of(values, n, sizeof *in), *out = output_array(n, sizeof *out);
    for (size_t i = 0; i < n; i++) values[i] += values[i];
    ck_assert_cuda(launch_slow_double(in, out, n, 1000, 0));
    expect_output(out, values, n, sizeof *values);
    ck_assert_cuda(cudaFree(in));
    free(values);
}
END_TEST

/* A block is 16 threads across, and a side costs its cube. */
static const unsigned SIDES[] = {0, 1, 15, 16, 17, 31, 32, 33, 67};

START_TEST(matrices_multiply_and_add)
{
    size_t side = SIDES[_i], n = side * side;
    int *a = random_ints(n, 1), *b = random_ints(n, 2), *want = host_array(n, sizeof *want);
    int *on_a = device_copy_of(a, n, sizeof *a), *on_b = device_copy_of(b, n, sizeof *b);
    int *product = output_array(n, sizeof *a), *sum = output_array(n, sizeof *a);
    ck_assert_cuda(launch_multiply(on_a, on_b, product, SIDES[_i], 0));
    ck_assert_cuda(launch_add(on_a, on_b, sum, SIDES[_i], 0));

    for (size_t i = 0; i < n; i++) want[i] = a[i] + b[i];
    expect_output(sum, want, n, sizeof *want);
    for (size_t i = 0; i < n; i++) {
        want[i] = 0;
        for (size_t k = 0; k < side; k++) want[i] += a[i - i % side + k] * b[k * side + i % side];
    }
    expect_output(product, want, n, sizeof *want);
    ck_assert_cuda(cudaFree(on_a));
    ck_assert_cuda(cudaFree(on_b));
    free(a);
    free(b);
    free(want);
}
END_TEST

START_TEST(block_product_is_right_and_its_check_can_fail)
{
    Product product = product_create(SIDES[_i]);
    product_queue(&product, NO_FAULTS);
    ck_assert_uint_eq(product_wrong_quarters(&product), 0);
    if (product.count > 0) {
        product.host_c[2 * product.count] += 1;
        ck_assert_uint_eq(product_wrong_quarters(&product), 1 << 2);
    }
    product_destroy(&product);
}
END_TEST

START_TEST(overlaps_and_their_serial_versions_give_right_results)
{
    Rig rig = rig_create(SIZES[_i]);
    for (int i = 0; i < 2 * OVERLAP_COUNT; i++) {
        rig_clear(&rig);
        OVERLAPS[i / 2].queue(&rig, i % 2);
        ck_assert_msg(rig_check(&rig, OVERLAPS[i / 2].results), "%s", OVERLAPS[i / 2].name);
    }
    rig_destroy(&rig);
}
END_TEST

START_TEST(fork_graph_and_pipeline_give_right_results)
{
    Rig rig = rig_create(SIZES[_i]);
    rig_clear(&rig);
    fork_and_join(&rig, false);
    ck_assert(rig_check(&rig, ROUND_TRIP));

    rig_clear(&rig);
    round_trip_as_graph(&rig, false);
    ck_assert(rig_check(&rig, ROUND_TRIP));

    const size_t shapes[][2] = {{1, 1}, {1, MOST_BUFFERS}, {7, 2}, {8, 3}, {3, 3}, {20, 1}};
    for (int i = 0; i < COUNT(shapes); i++) {
        rig_clear(&rig);
        pipeline(&rig, shapes[i][0], shapes[i][1], false);
        ck_assert_msg(rig_check(&rig, ROUND_TRIP), "%zu chunks in %zu buffers", shapes[i][0],
                      shapes[i][1]);
    }
    rig_destroy(&rig);
}
END_TEST

START_TEST(rig_check_notices_work_that_was_not_done)
{
    Rig rig = rig_create(33);
    rig_clear(&rig);
    for (unsigned result = UPLOADED; result <= ROUND_TRIP; result *= 2)
        ck_assert(!rig_check(&rig, result));
    rig_destroy(&rig);
}
END_TEST

static const Mistake MISTAKES[] = {
    {"missing-event", 66, "error: stream-race", "slow_double"},
    {"reused-buffer", 66, "error: stream-race", "events.c"},
    {"broken-product", 66, "error: stream-race", "multiply"},
    {"no-events", 66, "error: stream-race", "multiply"},
    {"missing-edge", 66, "error: stream-race", "slow_double"},
    {"wrong-quarter", 66, "error: stream-race", "c[i] = a[i] + b[i]"},
};

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, slow_double_doubles, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, matrices_multiply_and_add, 0, COUNT(SIDES));
    tcase_add_loop_test(tests, block_product_is_right_and_its_check_can_fail, 0, COUNT(SIDES));
    tcase_add_loop_test(tests, overlaps_and_their_serial_versions_give_right_results, 0,
                        SIZE_COUNT);
    tcase_add_loop_test(tests, fork_graph_and_pipeline_give_right_results, 0, SIZE_COUNT);
    tcase_add_test(tests, rig_check_notices_work_that_was_not_done);
    add_lesson_tests(tests, (Lesson){"ch04_streams", "fork", "queue", MISTAKES, COUNT(MISTAKES)});
}
