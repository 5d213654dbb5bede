/* Runs the four jobs of host_threads.c beside their GPU counterparts in gpu_threads.cu. */
#include "primer.h"

#include "gpu_threads.h"
#include "host_threads.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"
#include "common/timer.h"

#include <math.h>
#include <stdio.h>

enum { N = 4096 };

static void count_on_both(const char *host_way, unsigned (*count_on_host)(size_t),
                          const char *gpu_way, cudaError_t (*launch)(Counter *, size_t))
{
    Counter *counter = device_array(1, sizeof *counter), got;
    CUDA_CHECK(launch(counter, N));
    CUDA_CHECK(cudaMemcpy(&got, counter, sizeof got, cudaMemcpyDeviceToHost));
    unsigned on_host = count_on_host(N);
    if (verify_number(host_way, on_host, N, 0) && verify_number(gpu_way, got.count, N, 0)) {
        EventTimer timer = event_timer_start(0);
        CUDA_CHECK(launch(counter, N));
        printf("  count to %-5u %-24s %-21s %11.3f\n", got.count, host_way, gpu_way,
               event_timer_stop(timer));
    }
    CUDA_CHECK(cudaFree(counter));
}

static void hand_over_on_both(const float *values, const float *in, float *out)
{
    float want[N], on_host[N], on_gpu[N];
    for (int i = 0; i < N; i++) want[i] = values[i] * values[i];
    host_hand_over(values, on_host, N);
    CUDA_CHECK(launch_hand_over(in, out, N));
    CUDA_CHECK(cudaMemcpy(on_gpu, out, sizeof on_gpu, cudaMemcpyDeviceToHost));
    if (verify_floats("CPU", on_host, want, N, 0) && verify_floats("GPU", on_gpu, want, N, 0))
        printf("  %-14s %-24s %s\n", "hand over", "pthread_cond_wait", "__syncthreads");
}

static void find_largest_on_both(const float *values, const float *in, float *out)
{
    float want = -INFINITY, on_gpu;
    for (int i = 0; i < N; i++) want = fmaxf(want, values[i]);
    CUDA_CHECK(launch_largest(in, N, out));
    CUDA_CHECK(cudaMemcpy(&on_gpu, out, sizeof on_gpu, cudaMemcpyDeviceToHost));
    if (verify_number("CPU", host_largest(values, N), want, 0) &&
        verify_number("GPU", on_gpu, want, 0))
        printf("  %-14s %-24s %s\n", "largest float", "atomic_compare_exchange", "atomicCAS loop");
}

void compare_with_pthreads(void)
{
    printf("  %-14s %-24s %-21s %s ms\n", "job", "right on the CPU, with", "and on the GPU, with",
           backend_times());
    count_on_both("pthread_mutex_lock", host_count_with_mutex, "a lock and fences",
                  launch_count_with_lock);
    count_on_both("atomic_fetch_add", host_count_with_atomic, "atomicAdd",
                  launch_count_with_atomic);

    float values[N];
    fill_floats(values, N, -100, 100, 1);
    float *in = device_copy_of(values, N, sizeof *in), *out = device_array(N, sizeof *out);
    find_largest_on_both(values, in, out);
    hand_over_on_both(values, in, out);
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
