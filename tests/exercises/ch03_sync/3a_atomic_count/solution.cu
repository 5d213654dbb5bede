/* `*count += 1` is a load, an addition and a store, and other threads get in
 * between them. atomicAdd does all three as one step. The counter is cleared
 * before the launch, because no thread of the kernel is sure to run first. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void count_kernel(const int *values, int n, int limit, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > limit) atomicAdd(count, 1);
}

extern "C" void count_above(const int *values, int n, int limit, int *count)
{
    CUDA_CHECK(cudaMemset(count, 0, sizeof *count));
    count_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, limit, count);
}
