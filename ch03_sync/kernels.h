/* Chapter 3's shims. Every pointer is to device memory. Each shim clears what its kernel adds to,
 * launches it, and returns without waiting. */
#ifndef CH03_KERNELS_H
#define CH03_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The largest block there is: it has as many warps as a warp has lanes. */
enum { WARP = 32, THREADS = WARP * WARP };
#define ALL_LANES 0xffffffffU

/* primer.cu: the four jobs of host_threads.h. */
typedef struct {
    int lock;
    unsigned count;
} Counter;

cudaError_t launch_count_with_lock(Counter *counter, size_t n);
cudaError_t launch_count_with_atomic(Counter *counter, size_t n);
cudaError_t launch_largest(const float *values, size_t n, float *largest);
cudaError_t launch_hand_over(const float *in, float *out, size_t n);

/* kernels.cu and groups.cu: the ladder. Each rung puts the sum of `values` in *total. */
enum { MOST_BLOCKS = THREADS };
typedef struct {
    float *values; /* aligned to 16 bytes, as cudaMalloc's are; rungs 5 to 7 refuse others */
    size_t n;
    float *total;
    float *block_sums; /* room for MOST_BLOCKS, for the kernels that add without atomics */
} Sum;

cudaError_t launch_sum_atomic(Sum job);
cudaError_t launch_sum_tree(Sum job);
cudaError_t launch_sum_syncwarp(Sum job);
cudaError_t launch_sum_shuffle(Sum job);
cudaError_t launch_sum_wide(Sum job);
cudaError_t launch_sum_groups(Sum job);
cudaError_t launch_sum_grid(Sum job);

/* counting.cu: one Vote for each 32 values, on whether they are positive. */
typedef struct {
    unsigned ballot;
    int count, any, all;
} Vote;

cudaError_t launch_vote(const float *values, size_t n, Vote *votes);

/* counting.cu: how often each byte occurs. */
enum { BINS = 256 };
cudaError_t launch_histogram_global(const unsigned char *bytes, size_t n, unsigned *bins);
cudaError_t launch_histogram_shared(const unsigned char *bytes, size_t n, unsigned *bins);

/* mistakes.cu: sums that are wrong on purpose. n must be from 1 to THREADS * THREADS. */
cudaError_t launch_no_barrier(Sum job);
cudaError_t launch_divergent_barrier(Sum job);
cudaError_t launch_lockstep(Sum job);
cudaError_t launch_grid_barrier(Sum job);
cudaError_t launch_volatile(Sum job);

#ifdef __cplusplus
}
#endif
#endif
