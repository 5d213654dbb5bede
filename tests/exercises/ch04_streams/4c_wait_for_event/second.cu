/* Another way: the sum runs in the second stream, and the first waits for that. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

__global__ void add_kernel(int *a, const int *b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] += b[i];
}

extern "C" void combine(int *a, int *b, int n, cudaStream_t first, cudaStream_t second)
{
    int blocks = (n + THREADS - 1) / THREADS;
    scale_kernel<<<blocks, THREADS, 0, first>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS, 0, second>>>(b, n, 3);
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreate(&event));
    CUDA_CHECK(cudaEventRecord(event, first));
    CUDA_CHECK(cudaStreamWaitEvent(second, event, 0));
    add_kernel<<<blocks, THREADS, 0, second>>>(a, b, n);
    CUDA_CHECK(cudaEventRecord(event, second));
    CUDA_CHECK(cudaStreamWaitEvent(first, event, 0));
    CUDA_CHECK(cudaEventDestroy(event));
}
