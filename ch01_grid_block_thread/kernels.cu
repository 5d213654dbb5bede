/* Chapter 1's kernel, which runs on the GPU, and the shim that lets C launch it. */
#include "kernels.h"

__global__ void vec_add(const float *a, const float *b, float *c, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

cudaError_t launch_vec_add(const float *a, const float *b, float *c, size_t n, unsigned threads)
{
    if (n == 0) return cudaSuccess; /* a grid may not be empty */

    /* Round up, so that the last few elements get a block too. */
    unsigned blocks = (n + threads - 1) / threads;
    vec_add<<<blocks, threads>>>(a, b, c, n);
    return cudaGetLastError();
}
