/* A stream is a queue: work in one runs in order, and work in two has no
 * order, so the GPU may run it side by side. Both kernels are launched before
 * the host waits for either. Destroying a stream does not wait for it. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

extern "C" void scale_both(int *a, int *b, int n)
{
    int blocks = (n + THREADS - 1) / THREADS;
    cudaStream_t first, second;
    CUDA_CHECK(cudaStreamCreate(&first));
    CUDA_CHECK(cudaStreamCreate(&second));
    scale_kernel<<<blocks, THREADS, 0, first>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS, 0, second>>>(b, n, 3);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaStreamDestroy(first));
    CUDA_CHECK(cudaStreamDestroy(second));
}
