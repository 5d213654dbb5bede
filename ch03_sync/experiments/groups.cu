/* The reduction ladder, rungs 6 and 7: cooperative groups. A group is a value that stands for some
 * threads, so a function can say in its arguments which threads must call it. This is C++: read
 * cg::name as cg_name, and group.sync() as sync(group). */
#include "groups.h"

#include "ladder.h"
#include "pieces.cuh"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ float tile_sum(cg::thread_block_tile<WARP> tile, float value)
{
    for (unsigned half = tile.size() / 2; half > 0; half /= 2) value += tile.shfl_down(value, half);
    return value;
}

/* block_sum again, with no masks and no index arithmetic. Thread 0 gets the answer. */
__device__ float group_sum(cg::thread_block block, float value)
{
    __shared__ float tile_sums[THREADS / WARP];
    cg::thread_block_tile<WARP> tile = cg::tiled_partition<WARP>(block);
    value = tile_sum(tile, value);
    if (tile.thread_rank() == 0) tile_sums[tile.meta_group_rank()] = value;
    block.sync();
    if (tile.meta_group_rank() != 0) return 0;
    return tile_sum(tile, tile_sums[tile.thread_rank()]);
}

/* Rung 6: rung 5, written with groups. */
__global__ void sum_groups(const float *values, size_t n, float *total)
{
    cg::thread_block block = cg::this_thread_block();
    float sum = group_sum(block, my_share(values, n));
    if (block.thread_rank() == 0) atomicAdd(total, sum);
}

cudaError_t launch_rung_groups(Sum job)
{
    if (!fits_float4(job.values)) return cudaErrorInvalidValue;
    return launch_sum(sum_groups, blocks_to_fill(job.n), job);
}

/* Rung 7: a barrier for the whole grid takes the place of the atomics. The order of the additions
 * is now fixed, so the same input gives the same bits every time. */
__global__ void sum_grid(Sum job)
{
    cg::thread_block block = cg::this_thread_block();
    float sum = group_sum(block, my_share(job.values, job.n));
    if (block.thread_rank() == 0) job.block_sums[blockIdx.x] = sum;

    cg::this_grid().sync();

    if (blockIdx.x != 0) return;
    sum = group_sum(block, threadIdx.x < gridDim.x ? job.block_sums[threadIdx.x] : 0);
    if (block.thread_rank() == 0) *job.total = sum;
}

/* Every block must be on the card at once, or those at the barrier would wait for ever for those
 * that cannot start. So ask how many of this kernel's blocks an SM holds. */
cudaError_t launch_rung_grid(Sum job)
{
    if (!fits_float4(job.values)) return cudaErrorInvalidValue;
    if (!card_attribute(cudaDevAttrCooperativeLaunch)) return cudaErrorNotSupported;
    int per_sm;
    cudaError_t status =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, sum_grid, THREADS, 0);
    if (status != cudaSuccess) return status;

    unsigned blocks = per_sm * card_attribute(cudaDevAttrMultiProcessorCount);
    if (blocks > blocks_to_fill(job.n)) blocks = blocks_to_fill(job.n);
    if (blocks > MOST_BLOCKS) blocks = MOST_BLOCKS;
    void *arguments[] = {&job};
    return cudaLaunchCooperativeKernel((void *)sum_grid, blocks, THREADS, arguments, 0, 0);
}
