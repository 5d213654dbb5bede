/* Write the overlapped sort.
 *
 * keys and values are pinned host arrays of n pairs. Sort each chunk of `chunk` pairs on its
 * own, in place, keeping ties in order. The last chunk may be short. The two device arrays have
 * room for all n.
 *
 * The result is right already, but only one thing happens at a time. Make the sorts overlap both
 * the uploads and the downloads. The result must be in keys and values when the function
 * returns. Destroy whatever you create.
 *
 * To check it: make grade EX=5e_overlapped_sort */
#include "common/errors.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

/* Scratch memory for Thrust that never makes the host wait, as cudaMalloc and cudaFree may. */
struct Scratch {
    typedef char value_type;
    cudaStream_t stream;

    char *allocate(ptrdiff_t bytes)
    {
        void *memory;
        CUDA_CHECK(cudaMallocAsync(&memory, bytes, stream));
        return (char *)memory;
    }
    void deallocate(char *memory, size_t) { CUDA_CHECK(cudaFreeAsync(memory, stream)); }
};

static void copy(int *to, const int *from, int count, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(to, from, count * sizeof(int), cudaMemcpyDefault, stream));
}

static void sort(int *keys, int *values, int count, cudaStream_t stream)
{
    Scratch scratch = {stream};
    /* TODO: does this return before the sort has finished? */
    thrust::stable_sort_by_key(thrust::cuda::par(scratch).on(stream), keys, keys + count, values);
}

extern "C" void sort_chunks(int *keys, int *values, int *device_keys, int *device_values, int n,
                            int chunk)
{
    cudaStream_t stream = 0; /* TODO: one stream cannot overlap with itself */
    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk;
        copy(device_keys + start, keys + start, count, stream);
        copy(device_values + start, values + start, count, stream);
        sort(device_keys + start, device_values + start, count, stream);
        copy(keys + start, device_keys + start, count, stream);
        copy(values + start, device_values + start, count, stream);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}
