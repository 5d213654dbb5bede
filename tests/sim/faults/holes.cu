/* Bytes and shorts that nothing wrote, and the host's ways of filling them. */
#include "faults.h"

template <class T> static __global__ void fill_every(T *values, unsigned step, unsigned count)
{
    if (threadIdx.x * step < count) values[threadIdx.x * step] = 1;
}

template <class T> static bool sum_is_right(unsigned step, unsigned written)
{
    T *device = (T *)blank_ints(100), host[99];
    fill_every<<<1, 99>>>(device, step, written);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    int sum = 0;
    for (T value : host) sum += value; // uninitialized: last_byte_unwritten
    return sum == 99;
}
SCENARIO(last_byte_unwritten)
{
    return sum_is_right<unsigned char>(1, 99 - bug);
}

SCENARIO(odd_shorts_unwritten)
{
    short *device = (short *)blank_ints(4), host[8];
    fill_every<<<1, 8>>>(device, 1 + bug, 8);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    volatile int index = 3;
    return host[index] == 1; // uninitialized: odd_shorts_unwritten
}

SCENARIO(managed_bytes_unwritten)
{
    unsigned char *image;
    cudaMallocManaged(&image, 100);
    fill_every<<<1, 100>>>(image, 1, bug ? 90 : 100);
    cudaDeviceSynchronize();
    return image[91] == 1; // uninitialized: managed_bytes_unwritten
}

static __global__ void add_bytes(const unsigned char *bytes, int *sum)
{
    atomicAdd(sum, bytes[threadIdx.x]);
}

/* One of these values is bound to be the poison's own. */
SCENARIO(host_fills_holes_with_any_value) // fine: host_fills_holes_with_any_value
{
    unsigned char *device = (unsigned char *)blank_ints(4), *managed, *host = (unsigned char *)pinned_ints(4);
    int *sum = device_ints(1), seen = 0;
    fill_every<<<1, 16>>>(device, 3, 10);
    for (int value = 0; value < 256; value++) {
        cudaMallocManaged(&managed, 16);
        cudaMemcpy(host, device, 16, cudaMemcpyDeviceToHost);
        for (volatile int i = 0; i < 16; i = i + 1) {
            host[i] = managed[i] = (unsigned char)value;
            seen += host[i] == value && managed[i] == value;
        }
        add_bytes<<<1, 16>>>(managed, sum);
    }
    return seen == 256 * 16 && fetch(sum) == 16 * 255 * 128;
}
