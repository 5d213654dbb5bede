/* Record the work once as a graph, and replay it.
 *
 * In each round, a and b are scaled side by side, and then b is added to a. Both are on the device.
 * The result is right, but every round costs the host seven calls. Make one graph of one round, and
 * launch it `rounds` times (1 or more). The two scalings must still be free to overlap. All must
 * have finished when the function returns. Destroy whatever you create.
 *
 * To check it: make grade EX=g1_replay_rounds */
#include "common/errors.h"

enum { THREADS = 256, MODULUS = 10007 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = data[i] * factor % MODULUS;
}

__global__ void add_kernel(int *a, const int *b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] += b[i];
}

/* `second` branches off from `first`, and joins it again before the sum. */
static void issue_round(int *a, int *b, int n, cudaStream_t first, cudaStream_t second,
                        cudaEvent_t event)
{
    int blocks = (n + THREADS - 1) / THREADS;
    CUDA_CHECK(cudaEventRecord(event, first));
    CUDA_CHECK(cudaStreamWaitEvent(second, event));
    scale_kernel<<<blocks, THREADS, 0, first>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS, 0, second>>>(b, n, 3);
    CUDA_CHECK(cudaEventRecord(event, second));
    CUDA_CHECK(cudaStreamWaitEvent(first, event));
    add_kernel<<<blocks, THREADS, 0, first>>>(a, b, n);
}

extern "C" void run_rounds(int *a, int *b, int n, int rounds, cudaStream_t first,
                           cudaStream_t second)
{
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreate(&event));

    /* TODO: capture one round, and launch the graph in this loop */
    for (int round = 0; round < rounds; round++) issue_round(a, b, n, first, second, event);

    CUDA_CHECK(cudaStreamSynchronize(first));
    CUDA_CHECK(cudaEventDestroy(event));
}
