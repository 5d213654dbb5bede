/* Another way: sorts that block the host, with every upload queued before the first of them. */
#include "common/errors.h"

#include <algorithm>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

/* One block, made beforehand, so that no cudaFree waits for the copies. */
struct Arena {
    typedef char value_type;
    char *memory;
    char *allocate(ptrdiff_t bytes)
    {
        return (memory += (bytes + 255) / 256 * 256) - (bytes + 255) / 256 * 256;
    }
    void deallocate(char *, size_t) {}
};

extern "C" void sort_chunks(int *keys, int *values, int *dk, int *dv, int n, int chunk)
{
    char *block;
    CUDA_CHECK(cudaMalloc(&block, 32L * chunk + (1 << 20)));
    std::vector<cudaStream_t> streams((n + chunk - 1) / chunk);
    for (int c = 0, at = 0; at < n; c++, at += chunk) {
        size_t bytes = sizeof(int) * std::min(chunk, n - at);
        CUDA_CHECK(cudaStreamCreate(&streams[c]));
        CUDA_CHECK(cudaMemcpyAsync(dk + at, keys + at, bytes, cudaMemcpyDefault, streams[c]));
        CUDA_CHECK(cudaMemcpyAsync(dv + at, values + at, bytes, cudaMemcpyDefault, streams[c]));
    }
    for (int c = 0, at = 0; at < n; c++, at += chunk) {
        int end = std::min(at + chunk, n);
        size_t bytes = sizeof(int) * (end - at);
        Arena arena = {block};
        thrust::stable_sort_by_key(thrust::cuda::par(arena).on(streams[c]), dk + at, dk + end,
                                   dv + at);
        CUDA_CHECK(cudaMemcpyAsync(keys + at, dk + at, bytes, cudaMemcpyDefault, streams[c]));
        CUDA_CHECK(cudaMemcpyAsync(values + at, dv + at, bytes, cudaMemcpyDefault, streams[c]));
    }
    for (cudaStream_t stream : streams) {
        CUDA_CHECK(cudaStreamSynchronize(stream));
        CUDA_CHECK(cudaStreamDestroy(stream));
    }
    CUDA_CHECK(cudaFree(block));
}
