/* Chapter 2's kernels at awkward sizes and on each kind of memory, and its program. */
#include "tests/lessons/lesson.h"

#include "ch02_memcpy/experiments/smooth.h"
#include "ch02_memcpy/kernels.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"

#include <stdlib.h>
#include <string.h>

START_TEST(step_is_right_on_every_kind_of_memory)
{
    size_t n = SIZES[_i], bytes = n * sizeof(unsigned);
    unsigned *want = host_array(n, sizeof *want), *device = output_array(n, sizeof *device);
    unsigned *pinned = pinned_array(n, sizeof *pinned), *managed;
    ck_assert_cuda(cudaMallocManaged((void **)&managed, bytes + 1, cudaMemAttachGlobal));
    fill_bytes(want, bytes, n);
    memcpy(pinned, want, bytes);
    memcpy(managed, want, bytes);
    ck_assert_cuda(cudaMemcpy(device, want, bytes, cudaMemcpyHostToDevice));
    for (size_t i = 0; i < n; i++) want[i] += 2 * want[i] + 1;

    ck_assert_cuda(launch_step(device, n));
    ck_assert_cuda(launch_step(pinned, n));
    ck_assert_cuda(launch_step(managed, n));
    expect_output(device, want, n, sizeof *want);
    ck_assert_int_eq(memcmp(pinned, want, bytes), 0);
    ck_assert_int_eq(memcmp(managed, want, bytes), 0);
    ck_assert_cuda(cudaFreeHost(pinned));
    ck_assert_cuda(cudaFree(managed));
    free(want);
}
END_TEST

/* Whole numbers add up exactly, and weights that all differ show a tile read backwards. */
START_TEST(smooth_weighs_each_neighbour)
{
    size_t n = SIZES[_i];
    const float weights[TAPS] = {1, -2, 3, 5, 7};
    float *values = host_array(n, sizeof *values), *want = host_array(n, sizeof *want);
    uint64_t seed = n;
    for (size_t i = 0; i < n; i++) values[i] = (float)(1 + random_below(&seed, 1000));
    for (size_t i = 0; i < n; i++) want[i] = 0;
    for (long from = 0; from < (long)n; from++)
        for (long to = from - RADIUS; to <= from + RADIUS; to++)
            if (to >= 0 && to < (long)n) want[to] += weights[RADIUS + from - to] * values[from];

    float *in = device_copy_of(values, n, sizeof *in), *out = output_array(n, sizeof *out);
    ck_assert_cuda(set_weights(weights));
    ck_assert_cuda(launch_smooth(in, out, n));
    expect_output(out, want, n, sizeof *want);
    ck_assert_cuda(cudaFree(in));
    free(values);
    free(want);
}
END_TEST

static const Mistake MISTAKES[] = {
    {"wrong-side", 66, "error: invalid-pointer", "arrays.device[0]"},
};

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, step_is_right_on_every_kind_of_memory, 0, SIZE_COUNT);
    tcase_add_loop_test(tests, smooth_weighs_each_neighbour, 0, SIZE_COUNT);
    add_lesson_tests(tests,
                     (Lesson){"ch02_memcpy", "bandwidth", "costs", MISTAKES, COUNT(MISTAKES)});
}
