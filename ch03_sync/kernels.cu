/* Chapter 3's kernels: two ways for many threads to add to one total. */
#include "kernels.h"

/* Every thread adds its value to the total. They queue for that one address. */
__global__ void sum_atomic(const float *values, size_t n, float *total)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(total, values[i]);
}

cudaError_t launch_sum_atomic(const float *values, size_t n, float *total)
{
    if (n == 0) return cudaSuccess;
    sum_atomic<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, total);
    return cudaGetLastError();
}

/* A block adds its values as a tree, in shared memory, and joins the queue only once. */
__global__ void sum_tree(const float *values, size_t n, float *total)
{
    __shared__ float partial[THREADS];
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned t = threadIdx.x;
    partial[t] = i < n ? values[i] : 0; /* a spare thread must fill its slot too */
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads(); /* this level is done before the next one reads it */
    }
    if (t == 0) atomicAdd(total, partial[0]);
}

cudaError_t launch_sum_tree(const float *values, size_t n, float *total)
{
    if (n == 0) return cudaSuccess;
    sum_tree<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, total);
    return cudaGetLastError();
}
