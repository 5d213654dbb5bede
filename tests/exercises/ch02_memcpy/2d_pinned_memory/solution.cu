/* cudaMallocHost gives pages that the system may not move, so the GPU's copy
 * engine can write straight to them. Each kind of memory has its own way back:
 * this kind goes to cudaFreeHost. Pinning is slow, so a real program keeps
 * such a buffer and uses it again. */
#include "common/errors.h"

extern "C" int *fetch(const int *device, int n)
{
    size_t bytes = n * sizeof(int);
    int *host;
    CUDA_CHECK(cudaMallocHost(&host, bytes));
    CUDA_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    return host;
}

extern "C" void release(int *host)
{
    CUDA_CHECK(cudaFreeHost(host));
}
