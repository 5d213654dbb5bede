/* The Thrust toolbox: the parallel algorithms that need not be written again. Each is run on the
 * GPU and checked against the plain loop in reference.c. */
#include "costs.h"
#include "crossover.h"
#include "mistakes.h"
#include "reference.h"
#include "settings.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/program.h"
#include "common/lab/verify.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void show_summary(void)
{
    size_t n = array_length;
    require_memory(n * sizeof(float), n * sizeof(float));
    float *values = host_array(n, sizeof *values);
    fill_floats(values, n, 10000, 10001, 1);
    float *on_device = device_copy_of(values, n, sizeof *values);

    Summary got, want = cpu_summarise(values, n);
    CUDA_CHECK(summarise(on_device, n, &got));
    if (verify_number("the mean", got.mean, want.mean, 1e-9) &&
        verify_number("the variance", got.variance, want.variance, 1e-7) &&
        verify(got.largest_at == want.largest_at, "the index of the largest"))
        printf("  %zu values: mean %.4f, variance %.4f, largest at [%zu]\n", n, got.mean,
               got.variance, got.largest_at);
    CUDA_CHECK(cudaFree(on_device));
    free(values);
}

enum { FEW = 16 }; /* enough to follow by eye */

static void show_row(const char *name, const int *on_device, const int *want, size_t count)
{
    int *got = host_copy_of(on_device, count, sizeof *got);
    printf("  %-24s", name);
    for (size_t i = 0; i < count; i++) printf("%3d", got[i]);
    putchar('\n');
    verify_ints(name, got, want, count);
    free(got);
}

static void show_reordering(void)
{
    int values[FEW], want[FEW], want_indices[FEW];
    fill_ints(values, FEW, 0, 9, 1);
    int *in = device_copy_of(values, FEW, sizeof *in);
    int *out = device_array(FEW, sizeof *out), *indices = device_array(FEW, sizeof *indices);
    show_row("values", in, values, FEW);

    cpu_histogram(values, FEW, want, 10);
    CUDA_CHECK(histogram(in, FEW, out, 10));
    show_row("histogram of 0 to 9", out, want, 10);

    cpu_running_totals(values, FEW, want);
    CUDA_CHECK(running_totals(in, FEW, out));
    show_row("exclusive_scan", out, want, FEW);

    size_t count, want_count = cpu_keep_above(values, FEW, 4, want, want_indices);
    CUDA_CHECK(keep_above(in, FEW, 4, out, indices, &count));
    if (verify(count == want_count, "copy_if kept %zu, not %zu", count, want_count)) {
        show_row("copy_if: those above 4", out, want, count);
        show_row("  and where they were", indices, want_indices, count);
    }

    cpu_odd_then_even(values, FEW, want);
    CUDA_CHECK(odd_then_even(in, FEW, out));
    show_row("odd, then even", out, want, FEW);

    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
    CUDA_CHECK(cudaFree(indices));
}

static void move_particles(void)
{
    enum { START = 2000, STEPS = 8 };
    Particle want[START], got[START];
    scatter_particles(want, START);
    Particle *particles = device_copy_of(want, START, sizeof *particles);
    size_t left = START, want_left = START;
    printf("  still on the line: %zu", left);
    for (int step = 0; step < STEPS; step++) {
        CUDA_CHECK(particle_step(particles, &left));
        want_left = cpu_particle_step(want, want_left);
        printf(", %zu", left);
    }
    putchar('\n');
    CUDA_CHECK(cudaMemcpy(got, particles, left * sizeof *got, cudaMemcpyDeviceToHost));
    if (verify(left == want_left, "%zu particles are left, not %zu", left, want_left) &&
        verify_bytes("the particles", got, want, left * sizeof *got))
        puts("  every position and velocity equals the CPU's");
    CUDA_CHECK(cudaFree(particles));
}

static void find_square_roots(void)
{
    enum { COUNT = 1000, STEPS_EACH_TIME = 16 };
    float squares[COUNT], roots[COUNT];
    fill_floats(squares, COUNT, 1, 4, 1);
    for (int i = 0; i < COUNT; i++) roots[i] = 0.5F; /* a poor first guess */
    float *a = device_copy_of(squares, COUNT, sizeof *a);
    float *x = device_copy_of(roots, COUNT, sizeof *x);

    printf("  worst error, every %d steps:", STEPS_EACH_TIME);
    for (int round = 0; round < 5; round++) {
        CUDA_CHECK(descend(x, a, COUNT, STEPS_EACH_TIME));
        CUDA_CHECK(cudaMemcpy(roots, x, sizeof roots, cudaMemcpyDeviceToHost));
        double worst = 0;
        for (int i = 0; i < COUNT; i++) worst = fmax(worst, fabsf(roots[i] - sqrtf(squares[i])));
        printf("  %.1e", worst);
    }
    putchar('\n');
    for (int i = 0; i < COUNT; i++) squares[i] = sqrtf(squares[i]);
    verify_floats("the roots", roots, squares, COUNT, 1e-5);
    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(x));
}

static void feed_thrust(void)
{
    size_t start, limit = 100000;
    CUDA_CHECK(longest_collatz(limit, &start));
    if (verify(start == cpu_longest_collatz(limit), "the longest chain starts at %zu", start))
        printf("  of 1 to %zu, the longest Collatz chain starts at %zu\n", limit, start);
}

static const Part PARTS[] = {
    {"elements", "reading a device_vector, slowly and quickly", read_elements, false},
    {"summary", "reduce, transform_reduce and max_element", show_summary, false},
    {"reorder", "histogram, scan, compaction and partition", show_reordering, false},
    {"particles", "remove_if, sort, collide, move", move_particles, false},
    {"descent", "square roots by gradient descent, with transform", find_square_roots, false},
    {"feed", "a kernel of our own feeds Thrust", feed_thrust, false},
    {"scratch", "lending Thrust its working memory", lend_scratch, false},
    {"kernel", "Thrust against a kernel of our own", race_a_kernel, false},
    {"crossover", "the size at which the GPU overtakes the CPU", find_crossover, false},
    {"bad-squares", "mistake: reduce with x + y*y", try_bad_squares, true},
    {"bad-variance", "mistake: mean of squares less square of mean", try_bad_variance, true},
    {"bad-scatter", "mistake: scatter in place", try_bad_scatter, true},
    {"bad-pairs", "mistake: for_each over overlapping pairs", try_bad_pairs, true},
    {0},
};

int main(int argc, char **argv)
{
    array_length = backend_is_simulator() ? 1 << 23 : 1 << 24;
    const char *svg = NULL;
    const Option options[] = {
        {"n", "elements, where size matters", .number = &array_length, .min = 1, .max = INT32_MAX},
        {"svg", "save crossover's chart", .text = &svg},
        {0},
    };
    program_start(argc, argv, "The Thrust toolbox.", options, PARTS);
    program_run_parts();
    if (svg) save_crossover(svg);
    return verify_exit_status();
}
