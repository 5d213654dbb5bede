/* A stream is a queue: the ways to wait for one, and the rules of the one that has no name. */
#include "queues.h"

#include "gallery.h"
#include "settings.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/timer.h"

/* CUDA calls this, on a thread of its own, when the stream gets to it. It may not call CUDA. */
static void CUDART_CB raise_flag(void *flag)
{
    *(bool *)flag = true;
}

/* When the host got past each point, in ms from the start. */
typedef struct {
    double queued, uploaded, computed, first_stream_done, all_done;
} Moments;

static void wait_in_four_ways(const Rig *rig, Moments *ms, long *polls)
{
    cudaStream_t first = rig->streams[0], second = rig->streams[1];
    cudaEvent_t uploaded, computed;
    CUDA_CHECK(cudaEventCreate(&uploaded));
    CUDA_CHECK(cudaEventCreate(&computed));
    bool reached_the_end = false;

    double start = host_ms();
    queue_upload(rig, first);
    CUDA_CHECK(cudaEventRecord(uploaded, first));
    queue_kernel(rig, 0, first);
    CUDA_CHECK(cudaEventRecord(computed, first));
    queue_download(rig, first);
    for (int i = 0; i < 4; i++) queue_kernel(rig, 1, second);
    CUDA_CHECK(cudaLaunchHostFunc(second, raise_flag, &reached_the_end));
    ms->queued = host_ms() - start;

    CUDA_CHECK(cudaEventSynchronize(uploaded));
    ms->uploaded = host_ms() - start;

    cudaError_t status;
    while ((status = cudaEventQuery(computed)) == cudaErrorNotReady) *polls += 1;
    CUDA_CHECK(status);
    ms->computed = host_ms() - start;

    CUDA_CHECK(cudaStreamSynchronize(first));
    ms->first_stream_done = host_ms() - start;

    CUDA_CHECK(cudaDeviceSynchronize());
    ms->all_done = host_ms() - start;

    if (!reached_the_end) die("the device is idle, but the host function has not run");
    CUDA_CHECK(cudaEventDestroy(uploaded));
    CUDA_CHECK(cudaEventDestroy(computed));
}

void show_queue(void)
{
    const Rig *rig = the_rig();
    Moments ms = {0};
    long polls = 0;
    for (int run = 0; run < 2; run++) { /* the first warms up */
        rig_clear(rig);
        polls = 0;
        wait_in_four_ways(rig, &ms, &polls);
    }
    if (!rig_check(rig, UPLOADED | KERNEL_0 | DOWNLOADED | KERNEL_1)) return;

    printf("  Stream 1: upload, kernel, download. Stream 2: four kernels.\n"
           "  A job takes about %.3f ms, %s.\n",
           rig->job_ms, backend_times());
    printf("  %7.3f ms  all seven jobs are queued\n", ms.queued);
    printf("  %7.3f ms  cudaEventSynchronize: the upload is done\n", ms.uploaded);
    printf("  %7.3f ms  cudaEventQuery: the kernel is done, after %ld \"not yet\"\n", ms.computed,
           polls);
    printf("  %7.3f ms  cudaStreamSynchronize: stream 1 is done\n", ms.first_stream_done);
    printf("  %7.3f ms  cudaDeviceSynchronize: every stream is done\n", ms.all_done);
}

static void around_default_stream(const Rig *rig, bool blocking)
{
    cudaStream_t before, after;
    unsigned flags = blocking ? cudaStreamDefault : cudaStreamNonBlocking;
    CUDA_CHECK(cudaStreamCreateWithFlags(&before, flags));
    CUDA_CHECK(cudaStreamCreateWithFlags(&after, flags));
    queue_kernel(rig, 0, before);
    queue_upload(rig, 0); /* the default stream */
    queue_kernel(rig, 1, after);
    CUDA_CHECK(cudaStreamDestroy(before)); /* what is queued still runs */
    CUDA_CHECK(cudaStreamDestroy(after));
}

void show_default_stream(void)
{
    Timeline blocking = record(around_default_stream, true, KERNEL_0 | UPLOADED | KERNEL_1);
    Timeline non_blocking = record(around_default_stream, false, KERNEL_0 | UPLOADED | KERNEL_1);
    puts("  two kernels in ordinary streams, and between them an upload in the default one");
    timeline_draw(stdout, &blocking, ROW_PER_STREAM, 0);
    puts("  the same, with cudaStreamNonBlocking");
    timeline_draw(stdout, &non_blocking, ROW_PER_STREAM, timeline_length_ms(&blocking));
    gallery_keep(blocking, "an upload in the default stream", ", between ordinary streams");
    gallery_keep(non_blocking, "an upload in the default stream", ", between non-blocking streams");
}

static double ms_between(cudaEvent_t from, cudaEvent_t to)
{
    float ms;
    CUDA_CHECK(cudaEventElapsedTime(&ms, from, to));
    return ms;
}

static void time_two_kernels(const Rig *rig, bool serial)
{
    cudaEvent_t start[2], stop[2];
    rig_clear(rig);
    for (int k = 0; k < 2; k++) {
        cudaStream_t stream = rig->streams[serial ? 0 : k];
        CUDA_CHECK(cudaEventCreate(&start[k]));
        CUDA_CHECK(cudaEventCreate(&stop[k]));
        CUDA_CHECK(cudaEventRecord(start[k], stream));
        queue_kernel(rig, k, stream);
        CUDA_CHECK(cudaEventRecord(stop[k], stream));
    }
    if (rig_check(rig, KERNEL_0 | KERNEL_1))
        printf("  %-12s %9.3f %9.3f %24.3f\n", serial ? "one stream" : "two streams",
               ms_between(start[0], stop[0]), ms_between(start[1], stop[1]),
               ms_between(start[0], stop[1]));
    for (int k = 0; k < 2; k++) {
        CUDA_CHECK(cudaEventDestroy(start[k]));
        CUDA_CHECK(cudaEventDestroy(stop[k]));
    }
}

void show_timers(void)
{
    queue_kernel(the_rig(), 0, 0); /* to warm up */
    printf("  %s ms    timer 1   timer 2   first start to last stop\n", backend_times());
    time_two_kernels(the_rig(), true);
    time_two_kernels(the_rig(), false);
}
