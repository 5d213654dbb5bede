/* Recording an event marks the work that is in its stream so far.
 * cudaStreamWaitEvent holds the other stream's later work until that is done,
 * and the host goes straight on. The event can be destroyed at once: the wait
 * is already queued. */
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

    cudaEvent_t b_ready;
    CUDA_CHECK(cudaEventCreateWithFlags(&b_ready, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventRecord(b_ready, second));
    CUDA_CHECK(cudaStreamWaitEvent(first, b_ready));
    CUDA_CHECK(cudaEventDestroy(b_ready));

    add_kernel<<<blocks, THREADS, 0, first>>>(a, b, n);
}
