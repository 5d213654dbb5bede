/* Another way: managed memory, which both sides can reach. */
#include "common/errors.h"

#include <string.h>

enum { THREADS = 256 };

__global__ void square_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * in[i];
}

extern "C" void square(const int *in, int *out, int n)
{
    int *both;
    CUDA_CHECK(cudaMallocManaged(&both, 2 * sizeof(int) * n));
    memcpy(both, in, sizeof(int) * n);
    square_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(both, both + n, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    memcpy(out, both + n, sizeof(int) * n);
    CUDA_CHECK(cudaFree(both));
}
