/* The pieces that chapter 3's kernels and shims are built from. A __device__ function runs on the
 * GPU, and is called by a kernel. */
#ifndef CH03_PIECES_CUH
#define CH03_PIECES_CUH

#include "sums.h"
#include "warp.h"

#include "common/lab/card.h"

#include <stdint.h>

static_assert(THREADS == WARP * WARP, "one warp must be able to add up the sums of all the warps");

__device__ inline size_t global_index()
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline size_t grid_threads()
{
    return (size_t)gridDim.x * blockDim.x;
}

/* A thread beyond the end brings a zero. It stays, as another thread will read its value. */
__device__ inline float my_value(const float *values, size_t n)
{
    return global_index() < n ? values[global_index()] : 0;
}

__device__ inline float add_up(float4 four)
{
    return (four.x + four.y) + (four.z + four.w);
}

/* This thread's share of the whole array: a grid-stride loop that loads 16 bytes at a time. It asks
 * for four loads before it uses any, so that it waits for memory once and not four times. */
__device__ inline float my_share(const float *values, size_t n)
{
    const float4 *fours = (const float4 *)values;
    size_t i = global_index(), stride = grid_threads();
    float sum = 0;
    for (; i + 3 * stride < n / 4; i += 4 * stride) {
        float4 a = fours[i], b = fours[i + stride];
        float4 c = fours[i + 2 * stride], d = fours[i + 3 * stride];
        sum += (add_up(a) + add_up(b)) + (add_up(c) + add_up(d));
    }
    for (; i < n / 4; i += stride) sum += add_up(fours[i]);

    size_t left_over = n / 4 * 4 + global_index();
    return left_over < n ? sum + values[left_over] : sum;
}

/* Enough blocks to give each item a thread, and never none. */
inline unsigned blocks_to_cover(size_t n)
{
    return n == 0 ? 1 : (unsigned)((n + THREADS - 1) / THREADS);
}

/* As many blocks as the card holds at once, unless threads would get under 16 items each. */
inline unsigned blocks_to_fill(size_t n)
{
    unsigned fit = card_attribute(cudaDevAttrMultiProcessorCount) *
                   (card_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / THREADS);
    return fit < blocks_to_cover(n / 16) ? fit : blocks_to_cover(n / 16);
}

inline bool fits_float4(const float *values)
{
    return (uintptr_t)values % sizeof(float4) == 0;
}

inline cudaError_t clear_total(Sum job)
{
    return cudaMemset(job.total, 0, sizeof *job.total);
}

#endif
