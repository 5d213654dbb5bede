/* Another way: a copy within the device, which never touches the link. */
#include "common/errors.h"

enum { THREADS = 256 };

/* Each element becomes the mean of itself and its right-hand neighbour, round a ring. */
__global__ void smooth_kernel(const int *from, int *to, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = (from[i] + from[(i + 1) % n]) / 2;
}

extern "C" void smooth(const int *in, int *out, int n, int steps)
{
    size_t bytes = n * sizeof(int);
    int *from, *to;
    CUDA_CHECK(cudaMalloc(&from, bytes));
    CUDA_CHECK(cudaMalloc(&to, bytes));
    CUDA_CHECK(cudaMemcpy(to, in, bytes, cudaMemcpyDefault));
    while (steps-- > 0) {
        CUDA_CHECK(cudaMemcpy(from, to, bytes, cudaMemcpyDeviceToDevice));
        smooth_kernel<<<n / THREADS + 1, THREADS>>>(from, to, n);
    }
    CUDA_CHECK(cudaMemcpy(out, to, bytes, cudaMemcpyDefault));
    CUDA_CHECK(cudaFree(from));
    CUDA_CHECK(cudaFree(to));
}
