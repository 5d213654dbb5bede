/* Another way: a block for every 256 values, and a set of counters for every warp. */
#include "common/errors.h"

__global__ void tally(const int *values, int n, int *counts)
{
    extern __shared__ int bins[];
    for (int b = threadIdx.x; b < 800; b += blockDim.x) bins[b] = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(bins + threadIdx.x / 32 * 100 + values[i], 1);
    __syncthreads();
    if (threadIdx.x >= 100) return;
    int total = 0;
    for (int warp = 0; warp < 8; warp++) total += bins[warp * 100 + threadIdx.x];
    atomicAdd(counts + threadIdx.x, total);
}

extern "C" void histogram(const int *values, int n, int *counts)
{
    CUDA_CHECK(cudaMemsetAsync(counts, 0, 100 * sizeof(int)));
    tally<<<n / 256 + 1, 256, 800 * sizeof(int)>>>(values, n, counts);
}
