#include "graph.h"

#include "common/errors.h"

void graph_capture(Job *job, void (*sort)(const Job *job))
{
    cudaStream_t first = job->streams[0];
    CUDA_CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    sort(job);
    for (int i = 1; i < STREAMS; i++) { /* a capture must end in the stream where it began */
        CUDA_CHECK(cudaEventRecord(job->event, job->streams[i]));
        CUDA_CHECK(cudaStreamWaitEvent(first, job->event, 0));
    }
    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamEndCapture(first, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&job->graph, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
}

void graph_launch(const Job *job)
{
    CUDA_CHECK(cudaGraphLaunch(job->graph, job->streams[0]));
}
