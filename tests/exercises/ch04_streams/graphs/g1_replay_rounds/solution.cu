/* While a stream is being captured, its work is written down and not run. The
 * events become the graph's edges, and bring `second` into the capture.
 * Instantiating is slow, so it is done once. After that, a round costs the host
 * one call. */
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

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    issue_round(a, b, n, first, second, event);
    CUDA_CHECK(cudaStreamEndCapture(first, &graph));

    cudaGraphExec_t instance;
    CUDA_CHECK(cudaGraphInstantiate(&instance, graph, 0));
    for (int round = 0; round < rounds; round++) CUDA_CHECK(cudaGraphLaunch(instance, first));

    CUDA_CHECK(cudaStreamSynchronize(first));
    CUDA_CHECK(cudaGraphExecDestroy(instance));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaEventDestroy(event));
}
