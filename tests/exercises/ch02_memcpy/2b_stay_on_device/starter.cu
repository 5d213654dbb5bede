/* Keep the data on the device between kernels.
 *
 * This smooths in, `steps` times over (1 or more), and leaves the result in out. Both are in the
 * host's memory. The result is right, but the data crosses the link twice in every step. Make it
 * cross once each way, however many steps there are, with no loop over it on the host. Free
 * whatever you allocate.
 *
 * To check it: make grade EX=2b_stay_on_device */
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
    for (int step = 0; step < steps; step++) { /* TODO: no transfers in this loop */
        CUDA_CHECK(cudaMemcpy(from, step == 0 ? in : out, bytes, cudaMemcpyHostToDevice));
        smooth_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(from, to, n);
        CUDA_CHECK(cudaMemcpy(out, to, bytes, cudaMemcpyDeviceToHost));
    }
    CUDA_CHECK(cudaFree(from));
    CUDA_CHECK(cudaFree(to));
}
