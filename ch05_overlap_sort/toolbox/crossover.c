/* How large must a job be before the GPU wins? That depends on the job, and on whether its data has
 * to cross the link. The CPU's side is one core: a loop for the sum, and qsort. */
#include "crossover.h"

#include "reference.h"
#include "settings.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/chart.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"
#include "common/timer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CurveChart chart = {
    .title = "Thrust against one CPU core: above 1, the GPU wins",
    .size_unit = "elements",
    .speed_unit = "CPU time / GPU time",
    .names = {"sort", "sort + copies", "sum", "sum + copy"},
    .log_speeds = true,
};

/* The best times so far. */
typedef struct {
    double cpu, gpu, gpu_with_copies;
} Times;

static void race_sorts(size_t n, Times *best)
{
    size_t bytes = n * sizeof(int);
    int *values = host_array(n, sizeof *values), *want = host_array(n, sizeof *want);
    int *on_device = device_array(n, sizeof *on_device);
    fill_bytes(values, bytes, n);
    memcpy(want, values, bytes);

    double start = host_ms();
    cpu_sort(want, n);
    double cpu_done = host_ms();
    CUDA_CHECK(cudaMemcpy(on_device, values, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());
    double uploaded = host_ms();
    CUDA_CHECK(sort_ints(on_device, n, NULL));
    double sorted = host_ms();
    CUDA_CHECK(cudaMemcpy(values, on_device, bytes, cudaMemcpyDeviceToHost));
    *best = (Times){fmin(best->cpu, cpu_done - start), fmin(best->gpu, sorted - uploaded),
                    fmin(best->gpu_with_copies, host_ms() - cpu_done)};

    verify_ints("the sort", values, want, n);
    CUDA_CHECK(cudaFree(on_device));
    free(values);
    free(want);
}

static void race_sums(size_t n, Times *best)
{
    float *values = host_array(n, sizeof *values), *on_device = device_array(n, sizeof *values);
    fill_floats(values, n, 0, 1, n);

    double start = host_ms(), want = cpu_sum(values, n), cpu_done = host_ms(), sum;
    CUDA_CHECK(cudaMemcpy(on_device, values, n * sizeof *values, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());
    double uploaded = host_ms();
    CUDA_CHECK(sum_on_device(on_device, n, &sum));
    double added = host_ms();
    *best = (Times){fmin(best->cpu, cpu_done - start), fmin(best->gpu, added - uploaded),
                    fmin(best->gpu_with_copies, added - cpu_done)};

    verify_number("the sum", sum, want, 1e-9);
    CUDA_CHECK(cudaFree(on_device));
    free(values);
}

/* The first size from which the GPU stays ahead. */
static void name_crossing(int curve)
{
    int point = chart.count;
    while (point > 0 && chart.speeds[point - 1][curve] > 1) point--;
    int width = curve < curves_used(&chart) - 1 ? 15 : 0;
    printf("  %-*s", width, point < chart.count ? size_text(chart.sizes[point]).text : "not yet");
}

void find_crossover(void)
{
    const size_t largest = 1 << 20; /* beyond this, qsort takes too long to wait for */
    for (size_t n = array_length < 256 ? array_length : 256; n <= array_length && n <= largest;
         n *= 4) {
        Times sort = {INFINITY, INFINITY, INFINITY}, sum = sort;
        for (size_t run = 0; run < card_repeats(); run++) {
            race_sorts(n, &sort);
            race_sums(n, &sum);
        }
        curves_add(&chart, n,
                   (double[]){sort.cpu / sort.gpu, sort.cpu / sort.gpu_with_copies,
                              sum.cpu / sum.gpu, sum.cpu / sum.gpu_with_copies});
    }
    curves_draw(&chart);
    printf("%10s", "wins from");
    for (int curve = 0; curve < curves_used(&chart); curve++) name_crossing(curve);
    putchar('\n');
}

void save_crossover(const char *svg_path)
{
    curves_save_svg(&chart, svg_path);
}
