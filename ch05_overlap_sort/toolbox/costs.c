/* Three questions about what Thrust costs. Each job is checked, and then timed on the host's clock,
 * since much of the cost is the host's. */
#include "costs.h"

#include "reference.h"
#include "settings.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/chart.h"
#include "common/lab/data.h"
#include "common/lab/repeats.h"
#include "common/lab/verify.h"

#include <stdio.h>
#include <stdlib.h>

static void time_reading(const char *name, cudaError_t (*add_up)(const float *, size_t, double *))
{
    enum { COUNT = 1000 };
    float values[COUNT];
    fill_floats(values, COUNT, 0, 1, 1);
    float *on_device = device_copy_of(values, COUNT, sizeof *values);
    double sum;
    CUDA_CHECK(add_up(on_device, COUNT, &sum));
    if (verify_number(name, sum, cpu_sum(values, COUNT), 1e-9)) {
        double start = host_ms();
        CUDA_CHECK(add_up(on_device, COUNT, &sum));
        printf("  %d floats, %-19s %8.3f ms, %s\n", COUNT, name, host_ms() - start,
               backend_times());
    }
    CUDA_CHECK(cudaFree(on_device));
}

void read_elements(void)
{
    time_reading("element by element", sum_element_by_element);
    time_reading("in one copy", sum_after_one_copy);
}

typedef struct {
    int *values;
    size_t n;
    Arena *arena;
} Sort;

/* A radix sort takes as long on sorted keys as on any others, so it can simply be run again. */
static void sort_again(void *argument)
{
    Sort *sort = argument;
    CUDA_CHECK(sort_ints(sort->values, sort->n, sort->arena));
}

static void time_sort(const char *name, const int *values, const int *want, Sort sort)
{
    sort.values = device_copy_of(values, sort.n, sizeof *values);
    sort_again(&sort);
    int *got = host_copy_of(sort.values, sort.n, sizeof *got);
    if (verify_ints(name, got, want, sort.n))
        printf("  sorting %zu ints, %-18s %8.3f ms, %s\n", sort.n, name,
               median_host_ms(sort_again, &sort, card_repeats()), backend_times());
    CUDA_CHECK(cudaFree(sort.values));
    free(got);
}

void lend_scratch(void)
{
    size_t n = array_length < 1 << 20 ? array_length : 1 << 20;
    int *values = host_array(n, sizeof *values), *want = host_array(n, sizeof *want);
    fill_bytes(values, n * sizeof *values, 1);
    fill_bytes(want, n * sizeof *want, 1);
    cpu_sort(want, n);
    time_sort("Thrust allocates", values, want, (Sort){.n = n});

    Arena arena = {0};
    time_sort("with our scratch", values, want, (Sort){.n = n, .arena = &arena});
    CUDA_CHECK(cudaFree(arena.memory));
    free(values);
    free(want);
}

typedef struct {
    cudaError_t (*run)(const float *x, float *y, size_t n);
    float *x, *y;
} Axpy;

static void axpy_again(void *argument)
{
    Axpy *job = argument;
    CUDA_CHECK(job->run(job->x, job->y, array_length));
}

static void time_axpy(BarChart *bars, const char *name, Axpy job)
{
    size_t n = array_length;
    float *x = host_array(n, sizeof *x), *y = host_array(n, sizeof *y);
    fill_floats(x, n, -1, 1, 1);
    fill_floats(y, n, -1, 1, 2);
    job.x = device_copy_of(x, n, sizeof *x);
    job.y = device_copy_of(y, n, sizeof *y);
    for (size_t i = 0; i < n; i++) y[i] = 2 * x[i] + y[i];

    axpy_again(&job);
    CUDA_CHECK(cudaMemcpy(x, job.y, n * sizeof *x, cudaMemcpyDeviceToHost));
    if (verify_floats(name, x, y, n, 0))
        bars_add(bars, 3 * n * sizeof *x, median_host_ms(axpy_again, &job, card_repeats()), "%s",
                 name);
    CUDA_CHECK(cudaFree(job.x));
    CUDA_CHECK(cudaFree(job.y));
    free(x);
    free(y);
}

void race_a_kernel(void)
{
    require_memory(2 * array_length * sizeof(float), 2 * array_length * sizeof(float));
    BarChart bars = {0};
    time_axpy(&bars, "a plain kernel", (Axpy){.run = axpy_with_kernel});
    time_axpy(&bars, "thrust::transform", (Axpy){.run = axpy_with_thrust});
    printf("  y = 2 * x + y, on %zu floats\n", array_length);
    bars_draw(&bars);
}
