/* Let many threads add to one counter.
 *
 * Count the values that are above limit, and leave the answer in *count. Both pointers are to
 * device memory, and *count holds rubbish at the start. As it stands, two threads can read the
 * same old count, and one of their additions is lost.
 *
 * To check it: make grade EX=3a_atomic_count */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void count_kernel(const int *values, int n, int limit, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > limit) *count += 1; /* TODO */
}

extern "C" void count_above(const int *values, int n, int limit, int *count)
{
    CUDA_CHECK(cudaMemset(count, 0, sizeof *count));
    count_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, limit, count);
}
