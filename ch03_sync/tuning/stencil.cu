/* A stencil: each result is the sum of a window of the input, `radius` to either side of its
 * middle. Neighbouring windows overlap in all but one element. */
#include "pieces.cuh"

__device__ float window_sum(const float *window, int radius)
{
    float sum = 0;
    for (int k = 0; k <= 2 * radius; k++) sum += window[k];
    return sum;
}

/* Rung 1: every thread fetches its whole window from global memory. */
__global__ void stencil_global(const float *in, float *out, size_t n, int radius)
{
    size_t i = global_index();
    if (i < n) out[i] = window_sum(&in[i], radius);
}

/* Rung 2: the block fetches its elements once, with a halo of `radius` more at each end. The size
 * is not known when this is compiled, so the launch gives it. */
__global__ void stencil_shared(const float *in, float *out, size_t n, int radius)
{
    extern __shared__ float tile[];
    size_t first = (size_t)blockIdx.x * THREADS;
    for (int k = threadIdx.x; k < THREADS + 2 * radius; k += THREADS)
        if (first + k < n + 2 * radius) tile[k] = in[first + k];
    __syncthreads();
    if (global_index() < n) out[global_index()] = window_sum(&tile[threadIdx.x], radius);
}

/* Rung 3: a thread makes four results in a row. It adds up one window, 16 bytes at a time, and
 * then slides it along: one element comes in, and one goes out. Here all sizes count float4s. */
__global__ void stencil_fours(const float4 *in, float4 *out, size_t fours, int halo)
{
    extern __shared__ float4 wide_tile[];
    size_t first = (size_t)blockIdx.x * THREADS;
    for (int k = threadIdx.x; k < THREADS + halo; k += THREADS)
        if (first + k < fours + halo) wide_tile[k] = in[first + k];
    __syncthreads();
    if (global_index() >= fours) return;

    const float4 *window = &wide_tile[threadIdx.x];
    float sum = 0;
    for (int k = 0; k < halo; k++) {
        float4 four = window[k];
        sum += (four.x + four.y) + (four.z + four.w);
    }
    float4 leaving = window[0], coming = window[halo], sums;
    sums.x = sum + coming.x;
    sums.y = sums.x + coming.y - leaving.x;
    sums.z = sums.y + coming.z - leaving.y;
    sums.w = sums.z + coming.w - leaving.z;
    out[global_index()] = sums;
}

cudaError_t launch_stencil_global(const float *in, float *out, size_t n, int radius)
{
    stencil_global<<<blocks_for(n, THREADS), THREADS>>>(in, out, n, radius);
    return cudaGetLastError();
}

cudaError_t launch_stencil_shared(const float *in, float *out, size_t n, int radius)
{
    size_t tile_bytes = (THREADS + 2 * radius) * sizeof(float);
    stencil_shared<<<blocks_for(n, THREADS), THREADS, tile_bytes>>>(in, out, n, radius);
    return cudaGetLastError();
}

cudaError_t launch_stencil_fours(const float *in, float *out, size_t n, int radius)
{
    if (n % 4 != 0 || radius % 2 != 0) return cudaErrorInvalidValue;
    int halo = 2 * radius / 4;
    size_t tile_bytes = (THREADS + halo) * sizeof(float4);
    stencil_fours<<<blocks_for(n / 4, THREADS), THREADS, tile_bytes>>>((const float4 *)in,
                                                                       (float4 *)out, n / 4, halo);
    return cudaGetLastError();
}

/* Wrong on purpose: there is no room for the halo. */
cudaError_t launch_stencil_no_halo(const float *in, float *out, size_t n, int radius)
{
    stencil_shared<<<blocks_for(n, THREADS), THREADS, THREADS * sizeof(float)>>>(in, out, n,
                                                                                 radius);
    return cudaGetLastError();
}
