/* Find the bug.
 *
 * This writes 3 * in[i] to out[i]. in is a pinned host array, and out is on the device. The
 * input passes through two small device buffers in turn, so that one can be filled while a
 * kernel reads the other. On a real GPU it usually gives the right answer. Fix it, and keep the
 * two buffers and the overlap. Destroy whatever you create.
 *
 * To check it: make grade EX=4e_bug_in_double_buffer */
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
    cudaEvent_t filled;
    CUDA_CHECK(cudaEventCreate(&filled));
    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk, turn = start / chunk % 2;
        CUDA_CHECK(cudaMemcpyAsync(buffers[turn], in + start, count * sizeof(int),
                                   cudaMemcpyHostToDevice, copying));
        CUDA_CHECK(cudaEventRecord(filled, copying));
        CUDA_CHECK(cudaStreamWaitEvent(working, filled));
        int blocks = (count + THREADS - 1) / THREADS;
        triple_kernel<<<blocks, THREADS, 0, working>>>(buffers[turn], out + start, count);
    }
    CUDA_CHECK(cudaEventDestroy(filled));
}
