/* Take the data to the GPU, and bring the result back.
 *
 * This time in and out are in the host's memory, which a kernel cannot reach. Make out[i] =
 * in[i] * in[i], using the kernel as it is. Let CUDA move the data, with no loop over it on the
 * host. Free whatever you allocate.
 *
 * To check it: make grade EX=2a_round_trip */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void square_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * in[i];
}

extern "C" void square(const int *in, int *out, int n)
{
    /* TODO: allocate device memory, and copy the input there */

    /* TODO: give the kernel device pointers */
    square_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(in, out, n);
    CUDA_CHECK(cudaGetLastError());

    /* TODO: copy the result back, and free the device memory */
}
