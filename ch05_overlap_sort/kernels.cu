/* Thrust is C++, so each use of it sits in a shim: a function that C can call, which takes plain
 * pointers and returns an error code. No exception may leave a shim, as C cannot catch one. */
#include "ch05_overlap_sort/kernels.h"

#include "ch05_overlap_sort/lib/thrust_glue.cuh"

#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

enum { BLOCK = 256 };

cudaError_t sort_and_wait(int *keys, int *values, size_t count, cudaStream_t stream)
{
    /* A device_ptr is a pointer whose type says "this is device memory". */
    thrust::device_ptr<int> first_key(keys), first_value(values);
    try {
        thrust::stable_sort_by_key(thrust::cuda::par.on(stream), first_key, first_key + count,
                                   first_value);
        return cudaSuccess;
    } catch (...) {
        return osort::exception_as_error();
    }
}

cudaError_t queue_sort(int *keys, int *values, size_t count, void *scratch, size_t scratch_bytes,
                       cudaStream_t stream)
{
    osort::Arena arena = {(char *)scratch, scratch_bytes};
    try {
        /* The policy already says where the data is, so raw pointers will do. */
        thrust::stable_sort_by_key(thrust::cuda::par_nosync(arena).on(stream), keys, keys + count,
                                   values);
        return cudaSuccess;
    } catch (...) {
        return osort::exception_as_error();
    }
}

/* Thrust does not say how much it will ask for. Its radix sort takes a second copy of the pairs,
 * counters that come to under a byte a pair, and some tables. */
size_t scratch_bytes_for(size_t count)
{
    return count * (2 * sizeof(int) + 1) + (64 << 10);
}

static __global__ void number(int *places, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) places[i] = (int)i;
}

static __global__ void gather(int *to, const int *from, const int *places, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) to[i] = from[places[i]];
}

cudaError_t queue_numbering(int *places, size_t count, cudaStream_t stream)
{
    number<<<(count + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(places, count);
    return cudaGetLastError();
}

cudaError_t queue_gather(int *to, const int *from, const int *places, size_t count,
                         cudaStream_t stream)
{
    gather<<<(count + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(to, from, places, count);
    return cudaGetLastError();
}
