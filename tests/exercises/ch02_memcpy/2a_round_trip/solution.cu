/* Allocate, upload, launch, download, free: most CUDA programs have this
 * shape. Sizes are in bytes. The download needs no wait before it, because
 * cudaMemcpy queues behind the kernel and returns once the data is on the
 * host. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void square_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * in[i];
}

extern "C" void square(const int *in, int *out, int n)
{
    size_t bytes = n * sizeof(int);
    int *device;
    CUDA_CHECK(cudaMalloc(&device, bytes));
    CUDA_CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));

    square_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(device, device, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(device));
}
