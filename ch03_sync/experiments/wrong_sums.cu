/* Five sums, all WRONG on purpose. A GPU gets some of them right most of the time, which is what
 * makes them dangerous. */
#include "wrong_sums.h"

#include "ladder.h"
#include "pieces.cuh"

/* The tree's levels run into each other. */
__global__ void no_barrier(const float *values, size_t n, float *total)
{
    __shared__ float partial[THREADS];
    unsigned t = threadIdx.x;
    partial[t] = my_value(values, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2)
        if (t < half) partial[t] += partial[t + half];
    if (t == 0) atomicAdd(total, partial[0]);
}

cudaError_t launch_no_barrier(Sum job)
{
    return launch_sum(no_barrier, blocks_to_cover(job.n), job);
}

/* Every thread reaches a barrier, but not the same one. */
__global__ void divergent_barrier(const float *values, size_t n, float *total)
{
    __shared__ float upper[THREADS / 2];
    unsigned t = threadIdx.x;
    float mine = my_value(values, n);
    if (t >= THREADS / 2) {
        upper[t - THREADS / 2] = mine;
        __syncthreads();
    } else {
        __syncthreads();
        atomicAdd(total, mine + upper[t]);
    }
}

cudaError_t launch_divergent_barrier(Sum job)
{
    return launch_sum(divergent_barrier, blocks_to_cover(job.n), job);
}

/* Each warp adds its own values, trusting its lanes to keep in step. Old tutorials do this. */
__global__ void lockstep(const float *values, size_t n, float *total)
{
    __shared__ volatile float partial[THREADS];
    unsigned t = threadIdx.x, lane = t % WARP;
    partial[t] = my_value(values, n);
    __syncthreads();
    for (unsigned half = WARP / 2; half > 0; half /= 2)
        if (lane < half) partial[t] = partial[t] + partial[t + half];
    if (lane == 0) atomicAdd(total, partial[t]);
}

cudaError_t launch_lockstep(Sum job)
{
    return launch_sum(lockstep, blocks_to_cover(job.n), job);
}

/* Block 0 reads every block's sum, as if __syncthreads had waited for the other blocks. */
__global__ void grid_barrier(Sum job)
{
    atomicAdd(&job.block_sums[blockIdx.x], my_value(job.values, job.n));
    __syncthreads();
    if (blockIdx.x == 0 && threadIdx.x < gridDim.x)
        atomicAdd(job.total, job.block_sums[threadIdx.x]);
}

cudaError_t launch_grid_barrier(Sum job)
{
    cudaError_t status = clear_total(job);
    if (status == cudaSuccess) status = cudaMemset(job.block_sums, 0, MOST_BLOCKS * sizeof(float));
    if (status != cudaSuccess) return status;
    grid_barrier<<<blocks_to_cover(job.n), THREADS>>>(job);
    return cudaGetLastError();
}

/* volatile makes the load and the store happen. It does not keep others from coming between. */
__global__ void add_to_volatile(const float *values, size_t n, float *total)
{
    volatile float *sum = total;
    if (global_index() < n) *sum = *sum + values[global_index()];
}

cudaError_t launch_volatile(Sum job)
{
    return launch_sum(add_to_volatile, blocks_to_cover(job.n), job);
}
