/* The four jobs of host_threads.c, on the GPU. */
#include "gpu_threads.h"

#include "pieces.cuh"

#include <math.h>

/* CUDA C has no mutex, but one can be built. It works, and it is very slow. */
__global__ void count_with_lock(Counter *counter, size_t n)
{
    for (size_t i = global_index(); i < n; i += grid_threads()) {
        while (atomicCAS(&counter->lock, 0, 1) != 0) {
            /* Someone else has it. A GPU thread has no way to sleep until it is free. */
        }
        __threadfence(); /* see what the last holder wrote */
        counter->count += 1;
        __threadfence(); /* let the next holder see what this one wrote */
        atomicExch(&counter->lock, 0);
    }
}

cudaError_t launch_count_with_lock(Counter *counter, size_t n)
{
    cudaError_t status = cudaMemset(counter, 0, sizeof *counter);
    if (status != cudaSuccess) return status;
    /* One thread a block: on old cards, a lane that spins can stop the lane that has the lock. */
    count_with_lock<<<16, 1>>>(counter, n);
    return cudaGetLastError();
}

__global__ void count_with_atomic(Counter *counter, size_t n)
{
    if (global_index() < n) atomicAdd(&counter->count, 1);
}

cudaError_t launch_count_with_atomic(Counter *counter, size_t n)
{
    cudaError_t status = cudaMemset(counter, 0, sizeof *counter);
    if (status != cudaSuccess) return status;
    count_with_atomic<<<blocks_to_cover(n), THREADS>>>(counter, n);
    return cudaGetLastError();
}

/* There is no atomicMax for floats. atomicCAS takes integers, so it is given the float's bits. */
__global__ void raise_largest(const float *values, size_t n, float *largest)
{
    if (global_index() >= n) return;
    float mine = values[global_index()];
    int seen = __float_as_int(-INFINITY);
    while (mine > __int_as_float(seen)) {
        int found = atomicCAS((int *)largest, seen, __float_as_int(mine));
        if (found == seen) break;
        seen = found; /* another thread got in first: try again, against its value */
    }
}

cudaError_t launch_largest(const float *values, size_t n, float *largest)
{
    const float lowest = -INFINITY;
    cudaError_t status = cudaMemcpy(largest, &lowest, sizeof lowest, cudaMemcpyHostToDevice);
    if (status != cudaSuccess) return status;
    raise_largest<<<blocks_to_cover(n), THREADS>>>(values, n, largest);
    return cudaGetLastError();
}

/* Warp 0 produces and warp 1 consumes. Two barriers do what the condition variable did. */
__global__ void hand_over(const float *in, float *out, size_t n)
{
    __shared__ float slots[WARP];
    unsigned lane = threadIdx.x % WARP;
    bool consumer = threadIdx.x >= WARP;
    for (size_t start = 0; start < n; start += WARP) {
        size_t i = start + lane;
        if (!consumer && i < n) slots[lane] = in[i] * in[i];
        __syncthreads(); /* the slots are full */
        if (consumer && i < n) out[i] = slots[lane];
        __syncthreads(); /* the slots are free */
    }
}

cudaError_t launch_hand_over(const float *in, float *out, size_t n)
{
    hand_over<<<1, 2 * WARP>>>(in, out, n);
    return cudaGetLastError();
}
