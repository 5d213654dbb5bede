/* Another way: ordinary memory, pinned where it lies. */
#include "common/errors.h"

#include <stdlib.h>

extern "C" int *fetch(const int *device, int n)
{
    size_t bytes = n * sizeof(int);
    int *host = (int *)malloc(bytes);
    CUDA_CHECK(cudaHostRegister(host, bytes, cudaHostRegisterDefault));
    CUDA_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    return host;
}

extern "C" void release(int *host)
{
    CUDA_CHECK(cudaHostUnregister(host));
    free(host);
}
