/* Chapter 2's kernel, which is here to give the copies a purpose. */
#include "kernels.h"

enum { THREADS = 256 };

__global__ void step(unsigned *values, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = 3 * values[i] + 1;
}

cudaError_t launch_step(unsigned *values, size_t n)
{
    if (n == 0) return cudaSuccess;
    step<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n);
    return cudaGetLastError();
}
