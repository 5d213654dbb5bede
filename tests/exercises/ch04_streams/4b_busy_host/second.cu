/* Another way: a stream of its own, and an event that the host polls. */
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
    cudaStream_t stream = cudaStreamPerThread;
    cudaEvent_t done;
    CUDA_CHECK(cudaEventCreate(&done));
    CUDA_CHECK(cudaMemcpyAsync(device, data, bytes, cudaMemcpyDefault, stream));
    scale_kernel<<<n / THREADS + 1, THREADS, 0, stream>>>(device, n, 3);
    CUDA_CHECK(cudaMemcpyAsync(data, device, bytes, cudaMemcpyDefault, stream));
    CUDA_CHECK(cudaEventRecord(done, stream));
    other_work();
    while (cudaEventQuery(done) == cudaErrorNotReady) continue;
    CUDA_CHECK(cudaEventDestroy(done));
}
