#include "roofline.h"

#include "arrays.h"
#include "kernels.h"
#include "settings.h"

#include "common/lab/backend.h"
#include "common/lab/card.h"

#include <math.h>
#include <stdio.h>

enum { HIGHEST_INTENSITY = 128 };
static const float SCALE = 0.999f, SHIFT = 0.01f;
static const double ROUNDING = 1e-3; /* what hundreds of steps in floats may be out by */

CurveChart roofline_chart = {
    .title = "The roofline: speed against operations for each byte moved",
    .size_unit = "FLOP/byte",
    .speed_unit = "GFLOP/s",
    .names = {"the kernel", "the roof"},
    .log_speeds = true,
};

/* The steps make a geometric series, so the CPU need not take them one by one. If `two_paths` is
 * set, a value that is not positive has the shift subtracted. */
static void work_out(Arrays arrays, int steps, bool two_paths)
{
    double growth = pow(SCALE, steps), shifts = SHIFT * (1 - growth) / (1 - (double)SCALE);
    for (size_t i = 0; i < arrays.out_count; i++) {
        double x = arrays.values[i];
        arrays.want[i] = (float)(x * growth + (two_paths && x <= 0 ? -shifts : shifts));
    }
}

static double time_arithmetic(Arrays arrays, int steps)
{
    Recipe recipe = {SCALE, SHIFT, steps};
    Timing timing = {0};
    while (time_again(&timing))
        CUDA_CHECK(launch_arithmetic(arrays.in, arrays.out, arrays.out_count / 4, recipe));
    work_out(arrays, steps, false);
    arrays_verify(arrays, "the arithmetic", ROUNDING);
    return timing.ms;
}

/* What it costs to start anything at all. The roofline's speeds leave it out. */
static double launch_ms(void)
{
    return card_copy_ms(sizeof(float));
}

/* The limits belong to the card, so the size that finds them does not follow --n. */
static Arrays arrays_to_fill_card(void)
{
    size_t n = backend_is_simulator() ? 1 << 19 : 1 << 25;
    return arrays_create(n, n);
}

/* A float is read and written, which is 8 bytes, and a step is 2 operations. */
static double gflops_at(int intensity, Arrays arrays)
{
    double ms = time_arithmetic(arrays, 4 * intensity) - launch_ms();
    return intensity * gb_per_second(2 * arrays.out_count * sizeof(float), ms);
}

static double most_gflops(void)
{
    static double gflops;
    if (gflops > 0) return gflops;
    Arrays arrays = arrays_to_fill_card();
    gflops = gflops_at(HIGHEST_INTENSITY, arrays);
    arrays_destroy(arrays);
    return gflops;
}

double arithmetic_floor_ms(double operations)
{
    return launch_ms() + operations / most_gflops() * 1e-6;
}

void draw_roofline(void)
{
    double arithmetic = most_gflops();
    Arrays arrays = arrays_to_fill_card();
    size_t bytes = arrays.out_count * sizeof(float);
    double memory = gb_per_second(2 * bytes, card_copy_ms(bytes) - launch_ms());
    for (int intensity = 1; intensity <= HIGHEST_INTENSITY; intensity *= 2) {
        double speed = intensity < HIGHEST_INTENSITY ? gflops_at(intensity, arrays) : arithmetic;
        curves_add(&roofline_chart, intensity,
                   (double[]){speed, fmin(intensity * memory, arithmetic)});
    }
    printf("  the limits are %.0f GB/s and %.0f GFLOP/s, and meet at %.0f FLOP/byte\n", memory,
           arithmetic, arithmetic / memory);
    curves_draw(&roofline_chart);
    arrays_destroy(arrays);
}

/* Half of the values are made negative, in runs of `run` elements. */
static void time_branches(const char *name, Arrays arrays, Recipe recipe, size_t run)
{
    size_t n = arrays.out_count;
    for (size_t i = 0; i < n; i++)
        arrays.values[i] = copysignf(arrays.values[i], i / run % 2 == 0 ? 1 : -1);
    CUDA_CHECK(cudaMemcpy(arrays.in, arrays.values, n * sizeof(float), cudaMemcpyHostToDevice));
    work_out(arrays, recipe.steps, true);

    Timing timing = {0};
    while (time_again(&timing)) CUDA_CHECK(launch_two_paths(arrays.in, arrays.out, n, recipe));
    if (arrays_verify(arrays, name, ROUNDING)) table_row(name, &timing);
}

void compare_branches(void)
{
    size_t n = (sizes.n + 15) / 16;
    Recipe recipe = {SCALE, SHIFT, 512};
    Arrays arrays = arrays_create(n, n);
    printf("  %zu floats, half of which take each path of %d steps\n", n, recipe.steps);
    table_start("floor: arithmetic", arithmetic_floor_ms(2.0 * n * recipe.steps));
    time_branches("lanes take turns", arrays, recipe, 1);
    time_branches("half-warps take turns", arrays, recipe, WARP / 2);
    time_branches("warps take turns", arrays, recipe, WARP);
    arrays_destroy(arrays);
}
