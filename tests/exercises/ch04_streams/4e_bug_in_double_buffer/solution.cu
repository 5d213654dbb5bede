/* A buffer needs two signals: "it is full" for the kernel, and "it is free"
 * for the next upload into it. The second was missing, and went unnoticed
 * because this kernel is faster than an upload. Each buffer has its own event,
 * so an upload waits for the kernel two chunks back, and not for the one that
 * it should overlap. Waiting for an event that was never recorded does
 * nothing. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void triple_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 3 * in[i];
}

/* Each of the two buffers has room for `chunk` ints. The caller waits for both streams. */
extern "C" void feed(const int *in, int *out, int n, int chunk, int *const buffers[2],
                     cudaStream_t copying, cudaStream_t working)
{
    cudaEvent_t filled, emptied[2];
    CUDA_CHECK(cudaEventCreate(&filled));
    for (int b = 0; b < 2; b++) CUDA_CHECK(cudaEventCreate(&emptied[b]));
    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk, turn = start / chunk % 2;
        CUDA_CHECK(cudaStreamWaitEvent(copying, emptied[turn]));
        CUDA_CHECK(cudaMemcpyAsync(buffers[turn], in + start, count * sizeof(int),
                                   cudaMemcpyHostToDevice, copying));
        CUDA_CHECK(cudaEventRecord(filled, copying));
        CUDA_CHECK(cudaStreamWaitEvent(working, filled));
        int blocks = (count + THREADS - 1) / THREADS;
        triple_kernel<<<blocks, THREADS, 0, working>>>(buffers[turn], out + start, count);
        CUDA_CHECK(cudaEventRecord(emptied[turn], working));
    }
    CUDA_CHECK(cudaEventDestroy(filled));
    for (int b = 0; b < 2; b++) CUDA_CHECK(cudaEventDestroy(emptied[b]));
}
