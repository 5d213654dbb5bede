/* Another way: the graph is built node by node, with no capture and no events. */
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

static cudaGraphNode_t add_node(cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                void *kernel, int n, void **arguments)
{
    cudaKernelNodeParams launch = {};
    launch.func = kernel;
    launch.gridDim = n / THREADS + 1;
    launch.blockDim = THREADS;
    launch.kernelParams = arguments;
    cudaGraphNode_t node;
    CUDA_CHECK(cudaGraphAddKernelNode(&node, graph, after, count, &launch));
    return node;
}

extern "C" void run_rounds(int *a, int *b, int n, int rounds, cudaStream_t first, cudaStream_t)
{
    int two = 2, three = 3;
    void *on_a[] = {&a, &n, &two}, *on_b[] = {&b, &n, &three}, *on_both[] = {&a, &b, &n};
    cudaGraph_t graph;
    CUDA_CHECK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t scalings[] = {add_node(graph, NULL, 0, (void *)scale_kernel, n, on_a),
                                  add_node(graph, NULL, 0, (void *)scale_kernel, n, on_b)};
    add_node(graph, scalings, 2, (void *)add_kernel, n, on_both);

    cudaGraphExec_t instance;
    CUDA_CHECK(cudaGraphInstantiate(&instance, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    while (rounds-- > 0) CUDA_CHECK(cudaGraphLaunch(instance, first));
    CUDA_CHECK(cudaStreamSynchronize(first));
    CUDA_CHECK(cudaGraphExecDestroy(instance));
}
