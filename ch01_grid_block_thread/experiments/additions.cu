/* The chapter's vec_add, and three other ways to write it. Each kernel is followed by its shim. */
#include "additions.h"

#include "../kernels.h"
#include "blocks.h"

#include "common/lab/card.h"

#include <stdint.h>

cudaError_t launch_vec_add_plain(Addition job)
{
    return launch_vec_add(job.a, job.b, job.c, job.n, job.threads);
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
