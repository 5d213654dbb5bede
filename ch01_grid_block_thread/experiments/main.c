/* Chapter 1's experiments: how each of millions of threads finds its own element, and how fast. */
#include "additions.h"
#include "maps.h"
#include "mistakes.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/chart.h"
#include "common/lab/data.h"
#include "common/lab/program.h"
#include "common/lab/verify.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static size_t n, threads = 256;
static BarChart chart = {.title = "vec_add: bytes read and written each second"};

static void show_device(void)
{
    struct cudaDeviceProp card;
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
    printf("  %s: compute capability %d.%d, %zu MiB of memory\n", card.name, card.major, card.minor,
           card.totalGlobalMem >> 20);
    printf("  %d SMs, each holding %d threads, in warps of %d: %d threads at once\n",
           card.multiProcessorCount, card.maxThreadsPerMultiProcessor, card.warpSize,
           card.multiProcessorCount * card.maxThreadsPerMultiProcessor);
    printf("  largest block: %d x %d x %d, but no more than %d threads in all\n",
           card.maxThreadsDim[0], card.maxThreadsDim[1], card.maxThreadsDim[2],
           card.maxThreadsPerBlock);
    printf("  largest grid:  %d x %d x %d blocks\n", card.maxGridSize[0], card.maxGridSize[1],
           card.maxGridSize[2]);
}

/* One addition: its arrays on the device, and on the host the answer and room for the GPU's. */
typedef struct {
    Addition job;
    cudaError_t (*launch)(Addition job);
    float *want, *got;
} Trial;

static Trial start_trial(void)
{
    size_t bytes = n * sizeof(float);
    require_memory(4 * bytes, 3 * bytes);
    float *a = host_array(n, sizeof *a), *b = host_array(n, sizeof *b);
    fill_floats(a, n, -1, 1, 1);
    fill_floats(b, n, -1, 1, 2);

    Addition job = {.n = n, .threads = (unsigned)threads};
    CUDA_CHECK(cudaMalloc((void **)&job.a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&job.b, bytes));
    CUDA_CHECK(cudaMalloc((void **)&job.c, bytes));
    CUDA_CHECK(cudaMemcpy(job.a, a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(job.b, b, bytes, cudaMemcpyHostToDevice));

    /* The CPU's answer goes over a, and b will do for the GPU's. */
    for (size_t i = 0; i < n; i++) a[i] += b[i];
    return (Trial){job, launch_vec_add_plain, .want = a, .got = b};
}

static void launch_trial(void *argument)
{
    Trial *trial = argument;
    CUDA_CHECK(trial->launch(trial->job));
}

static bool check_trial(Trial *trial)
{
    CUDA_CHECK(cudaMemcpy(trial->got, trial->job.c, n * sizeof(float), cudaMemcpyDeviceToHost));
    return verify_floats("c", trial->got, trial->want, n, 0);
}

static void end_trial(Trial *trial)
{
    CUDA_CHECK(cudaFree(trial->job.a));
    CUDA_CHECK(cudaFree(trial->job.b));
    CUDA_CHECK(cudaFree(trial->job.c));
    free(trial->want);
    free(trial->got);
}

static void add_vectors(void)
{
    Trial trial = start_trial();
    size_t blocks = (n + threads - 1) / threads;
    printf("  vec_add<<<%zu, %zu>>> for %zu elements: %zu threads have nothing to do\n", blocks,
           threads, n, blocks * threads - n);
    launch_trial(&trial);
    if (check_trial(&trial)) puts("  every sum equals the CPU's");
    end_trial(&trial);
}

static void measure(Trial *trial, const char *name, cudaError_t (*launch)(Addition), size_t size)
{
    trial->launch = launch;
    trial->job.threads = (unsigned)size;
    CUDA_CHECK(cudaMemset(trial->job.c, 0xff, n * sizeof(float))); /* or the last answer would do */
    double ms = card_time_ms(launch_trial, trial);
    if (check_trial(trial))
        bars_add(&chart, 3 * n * sizeof(float), ms, "%s, %zu threads", name, size);
}

static void sweep_block_sizes(void)
{
    size_t half = 3 * n * sizeof(float) / 2; /* a copy of this moves as much as one addition */
    require_memory(half, 2 * half);
    bars_add(&chart, 2 * half, card_copy_ms(half), "the card's own copy");

    Trial trial = start_trial();
    for (size_t size = 16; size <= 1024; size *= 2)
        measure(&trial, "plain", launch_vec_add_plain, size);
    measure(&trial, "strided", launch_vec_add_strided, threads);
    measure(&trial, "wide", launch_vec_add_wide, threads);
    end_trial(&trial);
    bars_draw(&chart);
}

static const Part PARTS[] = {
    {"device", "what this GPU is, and the limits of a launch", show_device, false},
    {"map", "which thread gets which element", show_map, false},
    {"add", "c = a + b, with a thread for each element", add_vectors, false},
    {"stride", "a small grid that loops over a larger array", show_stride, false},
    {"image", "a grid in two dimensions", show_image, false},
    {"sweep", "speed against the size of a block", sweep_block_sizes, false},
    {"bad-launch", "mistake: a launch that never starts", bad_launch, true},
    {"bad-pointer", "mistake: a launch that starts, then fails", bad_pointer, true},
    {"no-bounds-check", "mistake: threads that run off the end", no_bounds_check, true},
    {0},
};

int main(int argc, char **argv)
{
    n = backend_is_simulator() ? 5000000 : 50000000;
    const char *svg = NULL;
    const Option options[] = {
        {"n", "elements in add and sweep", .number = &n, .min = 1, .max = INT32_MAX},
        {"threads", "threads in a block", .number = &threads, .min = 1, .max = 1024},
        {"svg", "save sweep's chart", .text = &svg},
        {0},
    };
    program_start(argc, argv, "Chapter 1: grids, blocks and threads.", options, PARTS);
    program_run_parts();
    if (svg) bars_save_svg(&chart, svg);
    return verify_exit_status();
}
