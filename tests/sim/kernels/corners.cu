#include "corners.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

static __global__ void add_kernel(float *values)
{
    __shared__ float sum;
    sum = 0;
    atomicAdd(&sum, values[0]);
    atomicAdd(&values[1], values[0]);
    values[2] = sum;
}

cudaError_t add_atomically(float *values)
{
    add_kernel<<<1, 1>>>(values);
    return cudaDeviceSynchronize();
}

static __global__ void partition_kernel(unsigned *results, unsigned split)
{
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group side = cg::binary_partition(warp, threadIdx.x >= split);
    results[threadIdx.x] = (unsigned)(10 * side.meta_group_size() + side.meta_group_rank());
    cg::coalesced_group third = cg::labeled_partition(warp, threadIdx.x % 3);
    results[32 + threadIdx.x] = (unsigned)(10 * third.meta_group_size() + third.meta_group_rank());
}

cudaError_t partition(unsigned *results, unsigned split)
{
    partition_kernel<<<1, 32>>>(results, split);
    return cudaDeviceSynchronize();
}

static __global__ void cast_kernel(const float *values, unsigned char *byte, short *half,
                                   int *whole)
{
    *byte = (unsigned char)values[0];
    *half = (short)values[1];
    *whole = (int)values[2];
}

cudaError_t cast(const float *values, int *results)
{
    cast_kernel<<<1, 1>>>(values, (unsigned char *)results, (short *)&results[1], &results[2]);
    return cudaDeviceSynchronize();
}

static __global__ void sum_kernel(const unsigned *values, unsigned count, unsigned *scratch,
                                  unsigned *total)
{
    __shared__ unsigned sum;
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, *parts = scratch + 1;
    if (i >= count) return;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, values[i]);
    __syncthreads();
    if (threadIdx.x > 0) return;

    parts[blockIdx.x] = sum;
    __threadfence();
    if (atomicInc(scratch, gridDim.x) != gridDim.x - 1) return;
    *total = 0;
    for (unsigned block = 0; block < gridDim.x; block++)
        *total += ((volatile unsigned *)parts)[block];
    *scratch = 0;
}

cudaError_t sum_in_one_launch(const unsigned *values, unsigned count, unsigned *scratch,
                              unsigned *total)
{
    sum_kernel<<<(count + 63) / 64, 64>>>(values, count, scratch, total);
    return cudaDeviceSynchronize();
}
