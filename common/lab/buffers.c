#include "common/lab/buffers.h"

#include "common/errors.h"

#include <stdint.h>
#include <unistd.h>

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

static void require(const char *where, size_t needed, size_t available)
{
    if (needed > available)
        die("this size needs %zu MiB of %s memory, and there is %zu MiB. Try a smaller size.",
            needed >> 20, where, available >> 20);
}

void require_memory(size_t host_bytes, size_t device_bytes)
{
    size_t device_free, device_total;
    CUDA_CHECK(cudaMemGetInfo(&device_free, &device_total));
    require("device", device_bytes, device_free);
    require("host", host_bytes, (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE));
}
