/* Two copies in which each thread moves 16 floats, and a way to run them at a low occupancy. */
#include "pieces.cuh"

#include "common/lab/card.h"

/* A thread asks for 4 bytes, and waits for them before it asks again. */
__global__ void copy_one_by_one(const float *in, float *out)
{
    size_t first = (size_t)blockIdx.x * COPY_TILE;
    for (int k = threadIdx.x; k < COPY_TILE; k += THREADS) out[first + k] = in[first + k];
}

/* A thread asks for all 64 bytes, and waits once. */
__global__ void copy_all_at_once(const float *in, float *out)
{
    size_t first = (size_t)blockIdx.x * COPY_TILE;
    const float4 *from = (const float4 *)&in[first] + threadIdx.x;
    float4 *to = (float4 *)&out[first] + threadIdx.x;
    float4 a = from[0], b = from[THREADS], c = from[2 * THREADS], d = from[3 * THREADS];
    to[0] = a, to[THREADS] = b, to[2 * THREADS] = c, to[3 * THREADS] = d;
}

typedef void CopyKernel(const float *in, float *out);

/* Each block takes shared memory that it never uses, so much that only `blocks` fit on an SM. The
 * card keeps a little for itself beside each block. To take over 48 KiB, a kernel must ask. */
static cudaError_t launch_crowded(CopyKernel *copy, const float *in, float *out, size_t tiles,
                                  int blocks, int *warps)
{
    int ballast = card_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / (blocks + 1) + 1;
    cudaError_t status =
        cudaFuncSetAttribute(copy, cudaFuncAttributeMaxDynamicSharedMemorySize, ballast);
    if (status != cudaSuccess) return status;
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, copy, THREADS, ballast);
    if (status != cudaSuccess) return status;
    *warps = blocks * THREADS / WARP;

    copy<<<(unsigned)tiles, THREADS, ballast>>>(in, out);
    return cudaGetLastError();
}

cudaError_t launch_copy_one_by_one(const float *in, float *out, size_t tiles, int blocks,
                                   int *warps)
{
    return launch_crowded(copy_one_by_one, in, out, tiles, blocks, warps);
}

cudaError_t launch_copy_all_at_once(const float *in, float *out, size_t tiles, int blocks,
                                    int *warps)
{
    return launch_crowded(copy_all_at_once, in, out, tiles, blocks, warps);
}
