#include "graphs.h"

#include "../kernels.h"
#include "matrices.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"
#include "common/timer.h"

enum { LAUNCHES = 500, SIDE = 16, COUNT = SIDE * SIDE };

/* Ends a capture, and turns what it wrote down into something that can be launched. */
static cudaGraphExec_t finish_capture(cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&ready, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return ready;
}

/* Each kernel is over in less time than the host takes to launch the next. */
static void add_many_times(const int *step, int *total, cudaStream_t stream)
{
    for (int i = 0; i < LAUNCHES; i++) CUDA_CHECK(launch_add(total, step, total, SIDE, stream));
}

static void wait_and_print(const char *name, double start, cudaStream_t stream)
{
    double queued = host_ms();
    CUDA_CHECK(cudaStreamSynchronize(stream));
    double finished = host_ms();
    printf("  %-28s %9.3f %9.3f\n", name, queued - start, finished - start);
}

void show_graph(void)
{
    int want[COUNT], got[COUNT];
    fill_ints(want, COUNT, 1, 99, 1);
    int *step = device_copy_of(want, COUNT, sizeof *step);
    int *total = device_copy_of(want, COUNT, sizeof *total);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));
    add_many_times(step, total, stream); /* to warm up */
    CUDA_CHECK(cudaStreamSynchronize(stream));

    printf("  %d kernels, in %s ms     queued  finished\n", LAUNCHES, backend_times());
    double start = host_ms();
    add_many_times(step, total, stream);
    wait_and_print("a launch for each", start, stream);

    start = host_ms();
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    add_many_times(step, total, stream); /* nothing runs: the launches are only written down */
    cudaGraphExec_t graph = finish_capture(stream);
    CUDA_CHECK(cudaGraphLaunch(graph, stream));
    wait_and_print("make a graph, and launch it", start, stream);

    start = host_ms();
    CUDA_CHECK(cudaGraphLaunch(graph, stream));
    wait_and_print("launch that graph again", start, stream);

    CUDA_CHECK(cudaMemcpy(got, total, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < COUNT; i++) want[i] *= 1 + 4 * LAUNCHES; /* the warm-up, and three rows */
    verify_ints("the total", got, want, COUNT);
    CUDA_CHECK(cudaGraphExecDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(step));
    CUDA_CHECK(cudaFree(total));
}

/* A second stream enters a capture by waiting for an event of the first, and must be joined back to
 * it before the end. Each wait becomes an edge. */
void round_trip_as_graph(const Rig *rig, bool broken)
{
    cudaStream_t trunk = rig->streams[0], branch = rig->streams[1];
    cudaEvent_t forked, joined;
    CUDA_CHECK(cudaEventCreateWithFlags(&forked, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventCreateWithFlags(&joined, cudaEventDisableTiming));
    int *in = rig->uploaded, *out = rig->doubled[0];

    CUDA_CHECK(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
    if (broken) CUDA_CHECK(cudaEventRecord(forked, trunk)); /* too early */
    queue_upload(rig, trunk);
    if (!broken) CUDA_CHECK(cudaEventRecord(forked, trunk));
    CUDA_CHECK(cudaStreamWaitEvent(branch, forked, 0));
    CUDA_CHECK(launch_slow_double(in, out, rig->n, rig->job_ticks, branch));
    CUDA_CHECK(cudaEventRecord(joined, branch));
    CUDA_CHECK(cudaStreamWaitEvent(trunk, joined, 0));
    CUDA_CHECK(cudaMemcpyAsync(rig->host_out, out, rig->bytes, cudaMemcpyDeviceToHost, trunk));
    cudaGraphExec_t graph = finish_capture(trunk);

    CUDA_CHECK(cudaGraphLaunch(graph, trunk));
    CUDA_CHECK(cudaGraphExecDestroy(graph)); /* what is queued still runs */
    CUDA_CHECK(cudaEventDestroy(forked));
    CUDA_CHECK(cudaEventDestroy(joined));
}
