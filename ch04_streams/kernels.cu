/* Chapter 4's kernel. What is new is the launch: its fourth argument names a stream. (The third
 * asks for extra shared memory, and is 0 here.) */
#include "kernels.h"

/* Doubles an array, and then thread 0 idles until `ticks` of the GPU's clock have gone by. */
__global__ void slow_double(const int *in, int *out, size_t n, long long ticks)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    long long start = first == 0 ? clock64() : 0;
    for (size_t i = first; i < n; i += (size_t)gridDim.x * blockDim.x) out[i] = 2 * in[i];
    while (first == 0 && clock64() - start < ticks) {
        /* A kernel lasts as long as its slowest thread. */
    }
}

cudaError_t launch_slow_double(const int *in, int *out, size_t n, long long ticks,
                               cudaStream_t stream)
{
    int blocks; /* one for each SM */
    cudaError_t status = cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0);
    if (status != cudaSuccess) return status;
    slow_double<<<blocks, 512, 0, stream>>>(in, out, n, ticks);
    return cudaGetLastError();
}
