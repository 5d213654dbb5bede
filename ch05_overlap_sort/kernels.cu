/* Thrust is C++, so each use of it sits in a shim: a function that C can call, which takes plain
 * pointers and returns an error code. No exception may leave a shim, as C cannot catch one. */
#include "kernels.h"

#include <new>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/system_error.h>

cudaError_t sort_and_wait(int *keys, int *values, size_t count, cudaStream_t stream)
{
    /* A device_ptr is a pointer whose type says "this is device memory". */
    thrust::device_ptr<int> first_key(keys), first_value(values);
    try {
        thrust::stable_sort_by_key(thrust::cuda::par.on(stream), first_key, first_key + count,
                                   first_value);
        return cudaSuccess;
    } catch (const thrust::system_error &error) {
        return (cudaError_t)error.code().value();
    } catch (...) {
        return cudaErrorMemoryAllocation; /* the only other thing that a sort throws */
    }
}

/* Thrust calls this once in a sort, for its scratch memory. How much it wants depends on the card
 * and on the version of CUDA, so the arena takes its size from the request. */
char *Arena::allocate(size_t wanted)
{
    if (lent) throw std::bad_alloc();
    if (wanted > bytes) {
        cudaDeviceSynchronize(); /* an earlier sort may still be using the old memory */
        cudaFree(memory);
        *this = Arena{};
        if (cudaMalloc(&memory, wanted) != cudaSuccess) throw std::bad_alloc();
        bytes = wanted;
    }
    lent = true;
    return (char *)memory;
}

cudaError_t queue_sort(int *keys, int *values, size_t count, Arena *arena, cudaStream_t stream)
{
    try {
        /* The policy already says where the data is, so raw pointers will do. */
        auto policy = thrust::cuda::par_nosync(*arena).on(stream);
        thrust::stable_sort_by_key(policy, keys, keys + count, values);
        return cudaSuccess;
    } catch (const thrust::system_error &error) {
        return (cudaError_t)error.code().value();
    } catch (...) {
        return cudaErrorMemoryAllocation;
    }
}
