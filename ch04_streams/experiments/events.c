#include "events.h"

#include "../kernels.h"

#include "common/errors.h"

/* An event that only orders work is cheaper if it keeps no time. */
static cudaEvent_t new_event(void)
{
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    return event;
}

void fork_and_join(const Rig *rig, bool broken)
{
    cudaStream_t trunk = rig->streams[0], branch = rig->streams[1];
    cudaEvent_t arrived = new_event(), branch_done = new_event();
    size_t half = rig->n / 2;
    int *in = rig->uploaded, *out = rig->doubled[0];

    queue_upload(rig, trunk);
    CUDA_CHECK(cudaEventRecord(arrived, trunk));
    if (!broken) CUDA_CHECK(cudaStreamWaitEvent(branch, arrived, 0)); /* fork */

    CUDA_CHECK(launch_slow_double(in, out, half, rig->job_ticks, trunk));
    CUDA_CHECK(launch_slow_double(in + half, out + half, rig->n - half, rig->job_ticks, branch));

    CUDA_CHECK(cudaEventRecord(branch_done, branch));
    CUDA_CHECK(cudaStreamWaitEvent(trunk, branch_done, 0)); /* join */
    CUDA_CHECK(cudaMemcpyAsync(rig->host_out, out, rig->bytes, cudaMemcpyDeviceToHost, trunk));

    /* Waits that are already queued outlive their events. */
    CUDA_CHECK(cudaEventDestroy(arrived));
    CUDA_CHECK(cudaEventDestroy(branch_done));
}

typedef struct {
    int *data;
    cudaEvent_t filled, computed, free;
} Buffer;

/* One stream for each kind of work. A chunk passes from one to the next on an event. */
static void queue_chunk(const Rig *rig, Buffer *buffer, size_t start, size_t count, bool broken)
{
    cudaStream_t up = rig->streams[0], work = rig->streams[1], down = rig->streams[2];
    int *data = buffer->data, *from = rig->host_in + start, *to = rig->host_out + start;
    size_t bytes = count * sizeof(int);
    long long ticks = rig->job_ticks / (long long)(rig->n / count); /* this chunk's share */

    if (!broken) CUDA_CHECK(cudaStreamWaitEvent(up, buffer->free, 0));
    CUDA_CHECK(cudaMemcpyAsync(data, from, bytes, cudaMemcpyHostToDevice, up));
    CUDA_CHECK(cudaEventRecord(buffer->filled, up));

    CUDA_CHECK(cudaStreamWaitEvent(work, buffer->filled, 0));
    CUDA_CHECK(launch_slow_double(data, data, count, ticks, work));
    CUDA_CHECK(cudaEventRecord(buffer->computed, work));

    CUDA_CHECK(cudaStreamWaitEvent(down, buffer->computed, 0));
    CUDA_CHECK(cudaMemcpyAsync(to, data, bytes, cudaMemcpyDeviceToHost, down));
    CUDA_CHECK(cudaEventRecord(buffer->free, down));
}

void pipeline(const Rig *rig, size_t chunks, size_t buffers, bool broken)
{
    if (chunks == 0 || buffers == 0 || buffers > MOST_BUFFERS)
        die("a pipeline needs a chunk, and from 1 to %d buffers", MOST_BUFFERS);
    size_t size = (rig->n + chunks - 1) / chunks;
    Buffer ring[MOST_BUFFERS];
    for (size_t b = 0; b < buffers; b++) {
        /* The buffers are cut from one array. Any that would lie beyond it get no chunk. */
        int *data = b * size < rig->n ? rig->uploaded + b * size : NULL;
        ring[b] = (Buffer){data, new_event(), new_event(), new_event()};
    }

    for (size_t chunk = 0; chunk * size < rig->n; chunk++) {
        size_t start = chunk * size, left = rig->n - start;
        queue_chunk(rig, &ring[chunk % buffers], start, left < size ? left : size, broken);
    }

    for (size_t b = 0; b < buffers; b++) {
        CUDA_CHECK(cudaEventDestroy(ring[b].filled));
        CUDA_CHECK(cudaEventDestroy(ring[b].computed));
        CUDA_CHECK(cudaEventDestroy(ring[b].free));
    }
}
