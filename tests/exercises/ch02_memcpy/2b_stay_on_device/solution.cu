/* Device memory keeps its contents from one launch to the next, and launches
 * run in order. So one step's output can be the next one's input: swap the two
 * pointers, and no data moves at all. After the last swap the result is in
 * `from`. */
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
    CUDA_CHECK(cudaMemcpy(from, in, bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < steps; step++) {
        smooth_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(from, to, n);
        int *newest = to;
        to = from;
        from = newest;
    }
    CUDA_CHECK(cudaMemcpy(out, from, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(from));
    CUDA_CHECK(cudaFree(to));
}
