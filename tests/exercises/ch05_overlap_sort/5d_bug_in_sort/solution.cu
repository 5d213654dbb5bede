/* The sort is in `second`, so it follows the values' upload, but nothing made
 * it follow the keys'. It worked because the two uploads take turns on one
 * link, and the keys went first. The downloads need no such event: par.on()
 * holds the host until the sort is done. */
#include "common/errors.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

extern "C" void sort_host_pairs(int *keys, int *values, int *device_keys, int *device_values, int n,
                                cudaStream_t first, cudaStream_t second)
{
    size_t bytes = n * sizeof(int);
    CUDA_CHECK(cudaMemcpyAsync(device_keys, keys, bytes, cudaMemcpyHostToDevice, first));
    CUDA_CHECK(cudaMemcpyAsync(device_values, values, bytes, cudaMemcpyHostToDevice, second));

    cudaEvent_t keys_arrived;
    CUDA_CHECK(cudaEventCreate(&keys_arrived));
    CUDA_CHECK(cudaEventRecord(keys_arrived, first));
    CUDA_CHECK(cudaStreamWaitEvent(second, keys_arrived));
    CUDA_CHECK(cudaEventDestroy(keys_arrived));
    thrust::stable_sort_by_key(thrust::cuda::par.on(second), device_keys, device_keys + n,
                               device_values);

    CUDA_CHECK(cudaMemcpyAsync(keys, device_keys, bytes, cudaMemcpyDeviceToHost, first));
    CUDA_CHECK(cudaMemcpyAsync(values, device_values, bytes, cudaMemcpyDeviceToHost, second));
    CUDA_CHECK(cudaStreamSynchronize(first));
    CUDA_CHECK(cudaStreamSynchronize(second));
}
