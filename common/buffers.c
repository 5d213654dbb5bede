#include "common/buffers.h"

#include "common/errors.h"

#include <stdint.h>

/* At least one byte, because CUDA answers a request for none with NULL. */
static size_t room_for(size_t count, size_t item_size)
{
    if (count > SIZE_MAX / item_size) die("%zu items of %zu bytes are too many", count, item_size);
    return count > 0 ? count * item_size : 1;
}

void *device_array(size_t count, size_t item_size)
{
    void *array;
    CUDA_CHECK(cudaMalloc(&array, room_for(count, item_size)));
    CUDA_CHECK(cudaMemset(array, 0xff, count * item_size));
    CUDA_CHECK(cudaStreamSynchronize(0)); /* a non-blocking stream would not wait for the memset */
    return array;
}

void *device_copy_of(const void *host, size_t count, size_t item_size)
{
    void *array;
    CUDA_CHECK(cudaMalloc(&array, room_for(count, item_size)));
    CUDA_CHECK(cudaMemcpy(array, host, count * item_size, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaStreamSynchronize(0)); /* cudaMemcpy may return with the data on its way */
    return array;
}

void *host_copy_of(const void *device, size_t count, size_t item_size)
{
    void *array = host_array(count, item_size);
    CUDA_CHECK(cudaMemcpy(array, device, count * item_size, cudaMemcpyDeviceToHost));
    return array;
}

void *pinned_array(size_t count, size_t item_size)
{
    void *array;
    CUDA_CHECK(cudaMallocHost(&array, room_for(count, item_size)));
    return array;
}
