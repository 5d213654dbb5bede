/* With pinned memory, cudaMemcpyAsync only queues the copy, as a launch only
 * queues a kernel. The stream keeps the three in order. So the host queues
 * everything, does its own work, and waits last of all, when it needs the
 * result. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

extern "C" void triple(int *data, int *device, int n, void (*other_work)(void))
{
    size_t bytes = n * sizeof(int);
    CUDA_CHECK(cudaMemcpyAsync(device, data, bytes, cudaMemcpyHostToDevice));
    scale_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(device, n, 3);
    CUDA_CHECK(cudaMemcpyAsync(data, device, bytes, cudaMemcpyDeviceToHost));
    other_work();
    CUDA_CHECK(cudaStreamSynchronize(0));
}
