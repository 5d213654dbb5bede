/* The two kernels that let the last rung sort the keys without their values. */
#include "gather.h"

enum { THREADS = 256 };

static __global__ void number(int *indices, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) indices[i] = (int)i;
}

static __global__ void gather(int *to, const int *from, const int *indices, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) to[i] = from[indices[i]];
}

cudaError_t queue_numbering(int *indices, size_t count, cudaStream_t stream)
{
    number<<<(count + THREADS - 1) / THREADS, THREADS, 0, stream>>>(indices, count);
    return cudaGetLastError();
}

cudaError_t queue_gather(int *to, const int *from, const int *indices, size_t count,
                         cudaStream_t stream)
{
    gather<<<(count + THREADS - 1) / THREADS, THREADS, 0, stream>>>(to, from, indices, count);
    return cudaGetLastError();
}
