/* The kinds of memory: what each costs to get, and how fast a kernel can use it. */
#include "kinds.h"

#include "../kernels.h"
#include "arrays.h"
#include "smooth.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/chart.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"
#include "common/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The time since the last call. */
static double lap(void)
{
    static double last;
    double before = last;
    last = host_ms();
    return last - before;
}

void show_costs(void)
{
    Arrays arrays = fresh_arrays();
    void *memory;

    lap();
    CUDA_CHECK(cudaMalloc(&memory, arrays.bytes));
    double malloc_ms = lap();
    CUDA_CHECK(cudaFree(memory));
    double free_ms = lap();
    CUDA_CHECK(cudaMallocHost(&memory, arrays.bytes));
    double malloc_host_ms = lap();
    CUDA_CHECK(cudaFreeHost(memory));
    double free_host_ms = lap();
    CUDA_CHECK(cudaHostRegister(arrays.ordinary, arrays.bytes, cudaHostRegisterDefault));
    double register_ms = lap();
    CUDA_CHECK(cudaHostUnregister(arrays.ordinary));
    double unregister_ms = lap();
    CUDA_CHECK(cudaMemcpy(arrays.device, arrays.pinned, arrays.bytes, cudaMemcpyHostToDevice));
    double upload_ms = lap();

    printf("  for %zu bytes, in %s ms\n", arrays.bytes, backend_times());
    printf("  cudaMalloc       %8.3f   cudaFree           %8.3f\n", malloc_ms, free_ms);
    printf("  cudaMallocHost   %8.3f   cudaFreeHost       %8.3f\n", malloc_host_ms, free_host_ms);
    printf("  cudaHostRegister %8.3f   cudaHostUnregister %8.3f\n", register_ms, unregister_ms);
    printf("  cudaMemcpy       %8.3f   one upload from pinned memory, to compare\n", upload_ms);
}

static const char *kind_of(const void *pointer)
{
    struct cudaPointerAttributes attributes;
    CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
    switch (attributes.type) {
    case cudaMemoryTypeDevice: return "device";
    case cudaMemoryTypeHost: return "pinned";
    case cudaMemoryTypeManaged: return "managed";
    default: return "ordinary";
    }
}

static void time_step(BarChart *bars, Arrays *arrays, unsigned *values, const char *note)
{
    EventTimer timer = event_timer_start(0);
    CUDA_CHECK(launch_step(values, arrays->n));
    bars_add(bars, 2 * arrays->bytes, event_timer_stop(timer), "%s%s", kind_of(values), note);
}

void compare_kinds(void)
{
    Arrays arrays = fresh_arrays();
    unsigned *managed;
    CUDA_CHECK(cudaMallocManaged((void **)&managed, arrays.bytes, cudaMemAttachGlobal));
    memcpy(managed, arrays.original, arrays.bytes); /* one pointer serves both sides */

    BarChart bars = {0};
    CUDA_CHECK(launch_step(arrays.device, arrays.n)); /* to warm up */
    time_step(&bars, &arrays, arrays.device, "");
    time_step(&bars, &arrays, arrays.pinned, ", across the link");
    time_step(&bars, &arrays, managed, ", first use");
    time_step(&bars, &arrays, managed, ", second use");
    if (arrays_check(&arrays, arrays.device, 2) && arrays_check(&arrays, arrays.pinned, 1) &&
        arrays_check(&arrays, managed, 2))
        bars_draw(&bars);

    CUDA_CHECK(cudaFree(managed));
}

void use_chip_memories(void)
{
    size_t n = array_length, bytes = n * sizeof(float);
    require_memory(3 * bytes, 4 * bytes);
    const float weights[TAPS] = {0.1F, 0.2F, 0.4F, 0.2F, 0.1F};
    float *values = host_array(n, sizeof *values), *want = host_array(n, sizeof *want);
    fill_floats(values, n, -1, 1, 1);
    for (size_t i = 0; i < n; i++) {
        want[i] = 0;
        for (size_t k = 0; k < TAPS; k++)
            if (i + k >= RADIUS && i + k - RADIUS < n)
                want[i] += weights[k] * values[i + k - RADIUS];
    }

    BarChart bars = {0};
    bars_add(&bars, 2 * bytes, card_copy_ms(bytes), "the card's own copy");
    float *in = device_copy_of(values, n, sizeof *in), *out = device_array(n, sizeof *out);
    CUDA_CHECK(set_weights(weights));
    CUDA_CHECK(launch_smooth(in, out, n));
    EventTimer timer = event_timer_start(0);
    CUDA_CHECK(launch_smooth(in, out, n));
    bars_add(&bars, 2 * bytes, event_timer_stop(timer), "smooth, over %d neighbours", TAPS);
    CUDA_CHECK(cudaMemcpy(values, out, bytes, cudaMemcpyDeviceToHost));
    if (verify_floats("smooth", values, want, n, 1e-6)) bars_draw(&bars);

    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
    free(values);
    free(want);
}

/* WRONG on purpose: the pointer looks like any other, but the CPU cannot follow it. */
void wrong_side(void)
{
    Arrays arrays = fresh_arrays();
    printf("  reading element 0 through a %s pointer...\n", kind_of(arrays.device));
    printf("  it is %u\n", arrays.device[0]);
}
