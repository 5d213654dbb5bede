/* par_nosync, with scratch memory that needs no wait, lets the host queue
 * every chunk without stopping. One stream for each engine lets all three work
 * at once, and two events for each chunk put its upload, its sort and its
 * download in order. */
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
    auto policy = thrust::cuda::par_nosync(scratch).on(stream);
    thrust::stable_sort_by_key(policy, keys, keys + count, values);
}

/* What is queued in `later` from now on follows what is in `earlier` so far. */
static void follow(cudaStream_t later, cudaStream_t earlier)
{
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventRecord(event, earlier));
    CUDA_CHECK(cudaStreamWaitEvent(later, event));
    CUDA_CHECK(cudaEventDestroy(event));
}

extern "C" void sort_chunks(int *keys, int *values, int *device_keys, int *device_values, int n,
                            int chunk)
{
    cudaStream_t up, work, down;
    CUDA_CHECK(cudaStreamCreate(&up));
    CUDA_CHECK(cudaStreamCreate(&work));
    CUDA_CHECK(cudaStreamCreate(&down));
    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk;
        copy(device_keys + start, keys + start, count, up);
        copy(device_values + start, values + start, count, up);
        follow(work, up);
        sort(device_keys + start, device_values + start, count, work);
        follow(down, work);
        copy(keys + start, device_keys + start, count, down);
        copy(values + start, device_values + start, count, down);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaStreamDestroy(up));
    CUDA_CHECK(cudaStreamDestroy(work));
    CUDA_CHECK(cudaStreamDestroy(down));
}
