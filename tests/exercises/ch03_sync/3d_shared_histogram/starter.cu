/* Count in shared memory first.
 *
 * counts[b] is to be the number of values that equal b. Every value is from 0 to 99, and both
 * arrays are on the device. The result is right, but every thread of the grid queues for the
 * same 100 counters. Give each block counters of its own, and add those to counts at the end.
 * Use at most n / 2 atomics on global memory.
 *
 * To check it: make grade EX=3d_shared_histogram */
#include "common/errors.h"

enum { BINS = 100, BLOCKS = 32, THREADS = 256 };

__global__ void histogram_kernel(const int *values, int n, int *counts)
{
    /* TODO: declare the block's counters, and clear them */

    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS)
        atomicAdd(&counts[values[i]], 1); /* TODO: count there instead */

    /* TODO: add the block's counters to counts */
}

extern "C" void histogram(const int *values, int n, int *counts)
{
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof(int)));
    histogram_kernel<<<BLOCKS, THREADS>>>(values, n, counts);
}
