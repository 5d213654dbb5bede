/* Another way: each block counts at a barrier, and adds once. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void count_kernel(const int *values, int n, int limit, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int in_block = __syncthreads_count(i < n && values[i] > limit);
    if (threadIdx.x == 0) atomicAdd(count, in_block);
}

extern "C" void count_above(const int *values, int n, int limit, int *count)
{
    CUDA_CHECK(cudaMemset(count, 0, sizeof *count));
    count_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, limit, count);
}
