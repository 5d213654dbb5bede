/* Counting together: votes within a warp, and a histogram within a block. */
#include "counting.h"

#include "pieces.cuh"

/* Lanes beyond the end still vote, since the mask names them. They vote so as not to matter. */
__global__ void vote(const float *values, size_t n, Vote *votes)
{
    size_t i = global_index();
    bool positive = i < n && values[i] > 0;
    unsigned ballot = __ballot_sync(ALL_LANES, positive);
    int any = __any_sync(ALL_LANES, positive);
    int all = __all_sync(ALL_LANES, positive || i >= n);
    if (i < n && i % WARP == 0) votes[i / WARP] = Vote{ballot, __popc(ballot), any, all};
}

cudaError_t launch_vote(const float *values, size_t n, Vote *votes)
{
    vote<<<blocks_to_cover(n), THREADS>>>(values, n, votes);
    return cudaGetLastError();
}

__global__ void histogram_global(const unsigned char *bytes, size_t n, unsigned *bins)
{
    for (size_t i = global_index(); i < n; i += grid_threads()) atomicAdd(&bins[bytes[i]], 1);
}

/* Each block counts into bins of its own, and adds them to the real ones at the end. */
__global__ void histogram_shared(const unsigned char *bytes, size_t n, unsigned *bins)
{
    __shared__ unsigned ours[BINS];
    for (unsigned b = threadIdx.x; b < BINS; b += blockDim.x) ours[b] = 0;
    __syncthreads();
    for (size_t i = global_index(); i < n; i += grid_threads()) atomicAdd(&ours[bytes[i]], 1);
    __syncthreads();
    for (unsigned b = threadIdx.x; b < BINS; b += blockDim.x) atomicAdd(&bins[b], ours[b]);
}

cudaError_t launch_histogram_global(const unsigned char *bytes, size_t n, unsigned *bins)
{
    cudaError_t status = cudaMemset(bins, 0, BINS * sizeof *bins);
    if (status != cudaSuccess) return status;
    histogram_global<<<blocks_to_fill(n), THREADS>>>(bytes, n, bins);
    return cudaGetLastError();
}

cudaError_t launch_histogram_shared(const unsigned char *bytes, size_t n, unsigned *bins)
{
    cudaError_t status = cudaMemset(bins, 0, BINS * sizeof *bins);
    if (status != cudaSuccess) return status;
    histogram_shared<<<blocks_to_fill(n), THREADS>>>(bytes, n, bins);
    return cudaGetLastError();
}
