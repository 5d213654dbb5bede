/* Graphs that lack an edge, or outlive their buffers. */
#include "faults.h"

static __global__ void twice(int *values)
{
    values[threadIdx.x] *= 2;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph)
{
    cudaGraphExec_t exec;
    cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0);
    return exec;
}

SCENARIO(missing_edge)
{
    int *device = blank_ints(32);
    void *arguments[] = {&device};
    cudaKernelNodeParams kernel = {(void *)twice, dim3(1), dim3(32), 0, arguments, nullptr};
    cudaGraph_t graph;
    cudaGraphNode_t upload, work;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&work, graph, nullptr, 0, &kernel); // stream-race: missing_edge
    cudaGraphAddMemcpyNode1D(&upload, graph, nullptr, 0, device, pinned_ints(32), 128, cudaMemcpyHostToDevice);
    if (!bug) cudaGraphAddDependencies(graph, &upload, &work, 1);
    cudaGraphLaunch(instantiate(graph), 0);
    return fetch(device + 31) == 62;
}

static cudaGraphExec_t capture_round_trip(int *host, int *device, cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemcpyAsync(device, host, 128, cudaMemcpyHostToDevice, stream); // use-after-free: graph_outlives_buffer
    twice<<<1, 32, 0, stream>>>(device);
    cudaMemcpyAsync(host, device, 128, cudaMemcpyDeviceToHost, stream);
    cudaStreamEndCapture(stream, &graph);
    return instantiate(graph);
}

SCENARIO(graph_outlives_buffer)
{
    int *host = pinned_ints(32), *device = blank_ints(32);
    cudaGraphExec_t exec = capture_round_trip(host, device, new_stream());
    if (bug) cudaFree(device);
    for (int i = 0; i < 3; i++) cudaGraphLaunch(exec, new_stream());
    cudaDeviceSynchronize();
    return host[5] == 40;
}

SCENARIO(graph_not_waited_for)
{
    int *host = pinned_ints(32);
    cudaStream_t captured = new_stream(), launched = new_stream();
    cudaGraphLaunch(capture_round_trip(host, blank_ints(32), captured), launched);
    cudaStreamSynchronize(bug ? captured : launched);
    return host[5] == 10; // host-race: graph_not_waited_for
}

SCENARIO(graph_frees_too_early)
{
    int *own;
    cudaGraph_t graph;
    cudaStream_t stream = new_stream();
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&own, 128, stream);
    if (bug) cudaFreeAsync(own, stream);
    cudaMemsetAsync(own, 0, 128, stream); // use-after-free: graph_frees_too_early
    if (!bug) cudaFreeAsync(own, stream);
    cudaStreamEndCapture(stream, &graph);
    return cudaGraphLaunch(instantiate(graph), stream) == cudaSuccess;
}
