/* Another way: the uploads share one link anyway, so they may as well share a stream. */
#include "common/errors.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

extern "C" void sort_host_pairs(int *keys, int *values, int *device_keys, int *device_values, int n,
                                cudaStream_t first, cudaStream_t second)
{
    size_t bytes = n * sizeof(int);
    CUDA_CHECK(cudaMemcpyAsync(device_keys, keys, bytes, cudaMemcpyHostToDevice, second));
    CUDA_CHECK(cudaMemcpyAsync(device_values, values, bytes, cudaMemcpyHostToDevice, second));

    thrust::stable_sort_by_key(thrust::cuda::par.on(second), device_keys, device_keys + n,
                               device_values);

    CUDA_CHECK(cudaMemcpyAsync(keys, device_keys, bytes, cudaMemcpyDeviceToHost, first));
    CUDA_CHECK(cudaMemcpyAsync(values, device_values, bytes, cudaMemcpyDeviceToHost, second));
    CUDA_CHECK(cudaStreamSynchronize(first));
    CUDA_CHECK(cudaStreamSynchronize(second));
}
