/* Download into pinned memory.
 *
 * fetch() returns a new host array that holds a copy of n ints from the device, and the caller
 * later hands that array to release(). It works, but the array is ordinary memory, so the driver
 * has to pass the data through a buffer of its own. Make the array pinned.
 *
 * To check it: make grade EX=2d_pinned_memory */
#include "common/errors.h"

#include <stdlib.h>

extern "C" int *fetch(const int *device, int n)
{
    size_t bytes = n * sizeof(int);
    int *host = (int *)malloc(bytes); /* TODO */
    CUDA_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    return host;
}

extern "C" void release(int *host)
{
    free(host); /* TODO */
}
