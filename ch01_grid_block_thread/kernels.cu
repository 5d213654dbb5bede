/* Chapter 1's kernels: the code that runs on the GPU. Each is followed by its shim. */
#include "kernels.h"

#include "common/lab/card.h"

#include <stdint.h>

/* Rounds up, so that the last few elements get a block too. A grid may not be empty, so no
 * elements still get one block, whose threads all fail the bounds check. */
static unsigned blocks_for(size_t n, unsigned threads)
{
    return n == 0 ? 1 : (unsigned)((n + threads - 1) / threads);
}

__global__ void vec_add(const float *a, const float *b, float *c, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

cudaError_t launch_vec_add(Addition job)
{
    unsigned blocks = blocks_for(job.n, job.threads);
    vec_add<<<blocks, job.threads>>>(job.a, job.b, job.c, job.n);
    return cudaGetLastError();
}

/* A grid-stride loop: any grid does the whole job. */
__global__ void vec_add_strided(const float *a, const float *b, float *c, size_t n)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += stride) c[i] = a[i] + b[i];
}

cudaError_t launch_vec_add_strided(Addition job)
{
    unsigned sms = card_attribute(cudaDevAttrMultiProcessorCount);
    unsigned blocks_per_sm = card_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / job.threads;
    vec_add_strided<<<sms * blocks_per_sm, job.threads>>>(job.a, job.b, job.c, job.n);
    return cudaGetLastError();
}

/* A float4 is four floats that one instruction can load or store. */
__global__ void vec_add_wide(const float *a, const float *b, float *c, size_t n)
{
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 p = *(const float4 *)&a[i], q = *(const float4 *)&b[i];
        *(float4 *)&c[i] = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else {
        for (; i < n; i++) c[i] = a[i] + b[i]; /* up to three are left over */
    }
}

cudaError_t launch_vec_add_wide(Addition job)
{
    if ((uintptr_t)job.a % 16 || (uintptr_t)job.b % 16 || (uintptr_t)job.c % 16)
        return cudaErrorInvalidValue;
    vec_add_wide<<<blocks_for(job.n, 4 * job.threads), job.threads>>>(job.a, job.b, job.c, job.n);
    return cudaGetLastError();
}

/* WRONG on purpose: the last block's spare threads run off the end of the arrays. */
__global__ void vec_add_unchecked(const float *a, const float *b, float *c)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] + b[i];
}

cudaError_t launch_vec_add_unchecked(Addition job)
{
    vec_add_unchecked<<<blocks_for(job.n, job.threads), job.threads>>>(job.a, job.b, job.c);
    return cudaGetLastError();
}

/* These two index as vec_add and vec_add_strided do, but each thread signs its name. */
__global__ void sign(Owner *owners, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    owners[i].block = (int)blockIdx.x;
    owners[i].thread = (int)threadIdx.x;
}

cudaError_t launch_sign(Owner *owners, size_t n, unsigned threads)
{
    sign<<<blocks_for(n, threads), threads>>>(owners, n);
    return cudaGetLastError();
}

__global__ void sign_strided(Owner *owners, size_t n)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += stride) {
        owners[i].block = (int)blockIdx.x;
        owners[i].thread = (int)threadIdx.x;
    }
}

cudaError_t launch_sign_strided(Owner *owners, size_t n, unsigned blocks, unsigned threads)
{
    sign_strided<<<blocks, threads>>>(owners, n);
    return cudaGetLastError();
}

/* In two dimensions, the same index and the same bounds check are written twice. */
__global__ void paint(int *image, unsigned width, unsigned height)
{
    size_t column = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height)
        image[row * width + column] = (int)(blockIdx.y * gridDim.x + blockIdx.x);
}

cudaError_t launch_paint(int *image, unsigned width, unsigned height)
{
    dim3 threads(TILE_WIDTH, TILE_HEIGHT);
    dim3 blocks(blocks_for(width, TILE_WIDTH), blocks_for(height, TILE_HEIGHT));
    paint<<<blocks, threads>>>(image, width, height);
    return cudaGetLastError();
}
