/* Three phases, with a barrier between each and the next: clear, count, merge.
 * Shared memory starts out as rubbish. Both additions are atomic: threads
 * share a block's counters, and blocks share the totals. But the slow, global
 * ones now number 100 for each block. */
#include "common/errors.h"

enum { BINS = 100, BLOCKS = 32, THREADS = 256 };

__global__ void histogram_kernel(const int *values, int n, int *counts)
{
    __shared__ int own[BINS];
    if (threadIdx.x < BINS) own[threadIdx.x] = 0;
    __syncthreads();

    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS)
        atomicAdd(&own[values[i]], 1);

    __syncthreads();
    if (threadIdx.x < BINS) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

extern "C" void histogram(const int *values, int n, int *counts)
{
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof(int)));
    histogram_kernel<<<BLOCKS, THREADS>>>(values, n, counts);
}
