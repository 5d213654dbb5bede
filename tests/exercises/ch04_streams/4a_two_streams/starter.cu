/* Let two kernels run at once.
 *
 * This doubles a and triples b, which are on the device. Neither kernel needs the other, but
 * both are in the default stream, so the second waits for the first. Give each a stream of its
 * own. Both must have finished when the function returns. Destroy whatever you create.
 *
 * To check it: make grade EX=4a_two_streams */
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
    /* TODO: two streams */
    scale_kernel<<<blocks, THREADS>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS>>>(b, n, 3);
    CUDA_CHECK(cudaDeviceSynchronize());
}
