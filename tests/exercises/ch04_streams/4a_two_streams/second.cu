/* Another way: the default stream, and one that is made not to wait for it. */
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
    cudaStream_t side;
    CUDA_CHECK(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
    scale_kernel<<<blocks, THREADS>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS, 0, side>>>(b, n, 3);
    CUDA_CHECK(cudaStreamSynchronize(side));
    CUDA_CHECK(cudaStreamSynchronize(0));
    CUDA_CHECK(cudaStreamDestroy(side));
}
