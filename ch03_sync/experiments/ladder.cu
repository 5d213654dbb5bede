/* The reduction ladder, rungs 1 to 5: five ways to add up an array, each one change from the last.
 * All run in blocks of THREADS threads. */
#include "ladder.h"

#include "pieces.cuh"

/* Rungs 1 and 2 are the chapter's own two kernels. */
cudaError_t launch_rung_atomic(Sum job)
{
    cudaError_t status = clear_total(job);
    return status == cudaSuccess ? launch_sum_atomic(job.values, job.n, job.total) : status;
}

cudaError_t launch_rung_tree(Sum job)
{
    cudaError_t status = clear_total(job);
    return status == cudaSuccess ? launch_sum_tree(job.values, job.n, job.total) : status;
}

/* Rung 3: once one warp is all that works, only that warp needs to wait. */
__global__ void sum_syncwarp(const float *values, size_t n, float *total)
{
    __shared__ float partial[THREADS];
    unsigned t = threadIdx.x;
    partial[t] = my_value(values, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half >= WARP; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t >= WARP) return;
    for (unsigned half = WARP / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncwarp();
    }
    if (t == 0) atomicAdd(total, partial[0]);
}

/* The same tree with no memory: lanes read each other's variables. Lane 0 gets the answer. */
__device__ float warp_sum(float value)
{
    for (unsigned half = WARP / 2; half > 0; half /= 2)
        value += __shfl_down_sync(ALL_LANES, value, half);
    return value;
}

/* Each warp adds its own values, and the first warp adds the results. Thread 0 gets the answer. */
__device__ float block_sum(float value)
{
    __shared__ float warp_sums[THREADS / WARP];
    unsigned warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    value = warp_sum(value);
    if (lane == 0) warp_sums[warp] = value;
    __syncthreads();
    if (warp != 0) return 0;
    return warp_sum(warp_sums[lane]);
}

/* Rung 4: shuffles, and one barrier in place of six. */
__global__ void sum_shuffle(const float *values, size_t n, float *total)
{
    float sum = block_sum(my_value(values, n));
    if (threadIdx.x == 0) atomicAdd(total, sum);
}

/* Rung 5: a thread adds up many values alone before it talks to any other. */
__global__ void sum_wide(const float *values, size_t n, float *total)
{
    float sum = block_sum(my_share(values, n));
    if (threadIdx.x == 0) atomicAdd(total, sum);
}

cudaError_t launch_sum(void (*adder)(const float *, size_t, float *), unsigned blocks, Sum job)
{
    cudaError_t status = clear_total(job);
    if (status != cudaSuccess) return status;
    adder<<<blocks, THREADS>>>(job.values, job.n, job.total);
    return cudaGetLastError();
}

cudaError_t launch_rung_syncwarp(Sum job)
{
    return launch_sum(sum_syncwarp, blocks_to_cover(job.n), job);
}

cudaError_t launch_rung_shuffle(Sum job)
{
    return launch_sum(sum_shuffle, blocks_to_cover(job.n), job);
}

cudaError_t launch_rung_wide(Sum job)
{
    if (!fits_float4(job.values)) return cudaErrorInvalidValue;
    return launch_sum(sum_wide, blocks_to_fill(job.n), job);
}
