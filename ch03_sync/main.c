/* Chapter 3: add up an array, first with atomics alone and then as a tree. Build it in this folder
 * (with no GPU, put ../build/bin/cusim in place of nvcc), and then run ./main:
 *
 *     nvcc -arch=native -I.. main.c kernels.cu -o main
 */
#include "kernels.h"

#include "common/errors.h"
#include "common/timer.h"

enum { N = 2000000 };

static float values[N];

int main(void)
{
    /* Floats hold small whole numbers exactly, so any order of adding gives the same sum. */
    float want = 0;
    for (int i = 0; i < N; i++) {
        values[i] = (float)(1 + rand() % 7);
        want += values[i];
    }

    float *device_values, *device_total;
    CUDA_CHECK(cudaMalloc((void **)&device_values, sizeof values));
    CUDA_CHECK(cudaMalloc((void **)&device_total, sizeof(float)));
    CUDA_CHECK(cudaMemcpy(device_values, values, sizeof values, cudaMemcpyHostToDevice));

    /* A kernel's first launch also loads its code. Get that over before any timer runs. */
    CUDA_CHECK(cudaMemset(device_total, 0, sizeof(float)));
    CUDA_CHECK(launch_sum_atomic(device_values, 1, device_total));
    CUDA_CHECK(launch_sum_tree(device_values, 1, device_total));

    /* Every thread adds its own value to the total, which must start at zero. */
    float total;
    CUDA_CHECK(cudaMemset(device_total, 0, sizeof(float)));
    EventTimer timer = event_timer_start(0);
    CUDA_CHECK(launch_sum_atomic(device_values, N, device_total));
    double atomic_ms = event_timer_stop(timer);
    CUDA_CHECK(cudaMemcpy(&total, device_total, sizeof total, cudaMemcpyDeviceToHost));
    if (total != want) die("the atomic sum is %.0f, not %.0f", total, want);

    /* Every block adds up its own values first. */
    CUDA_CHECK(cudaMemset(device_total, 0, sizeof(float)));
    timer = event_timer_start(0);
    CUDA_CHECK(launch_sum_tree(device_values, N, device_total));
    double tree_ms = event_timer_stop(timer);
    CUDA_CHECK(cudaMemcpy(&total, device_total, sizeof total, cudaMemcpyDeviceToHost));
    if (total != want) die("the tree's sum is %.0f, not %.0f", total, want);

    printf("an atomic for each thread %8.3f ms\n", atomic_ms);
    printf("a tree in each block      %8.3f ms\n", tree_ms);
    printf("Both sums of %d values are right.\n", N);

    CUDA_CHECK(cudaFree(device_values));
    CUDA_CHECK(cudaFree(device_total));
    return 0;
}
