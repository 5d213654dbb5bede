/* Chapter 5's experiments: sorting pairs that start and end on the host. The copies cost several
 * times more than the sort, so each rung changes one thing about how the two share the time. */
#include "first_sort.h"
#include "gather.h"
#include "ladder.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/program.h"
#include "common/lab/verify.h"

#include <stdio.h>

static void upload(int *device, const int *host, Chunk chunk, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(device + chunk.first, host + chunk.first, chunk.count * sizeof(int),
                               cudaMemcpyHostToDevice, stream));
}

static void download(int *host, const int *device, Chunk chunk, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(host + chunk.first, device + chunk.first, chunk.count * sizeof(int),
                               cudaMemcpyDeviceToHost, stream));
}

/* Makes what `waiter` is given from now on wait for what `other` has been given so far. A wait
 * keeps the event's state as it is at the call, so one event can serve for every hand-over. */
static void wait_for(const Job *job, cudaStream_t waiter, cudaStream_t other)
{
    CUDA_CHECK(cudaEventRecord(job->event, other));
    CUDA_CHECK(cudaStreamWaitEvent(waiter, job->event, 0));
}

static void upload_sort_download(const Job *job, Pairs from, Pairs to, Chunk chunk,
                                 cudaStream_t stream)
{
    Pairs device = job->device;
    upload(device.keys, from.keys, chunk, stream);
    upload(device.values, from.values, chunk, stream);
    CUDA_CHECK(
        sort_and_wait(device.keys + chunk.first, device.values + chunk.first, chunk.count, stream));
    download(to.keys, device.keys, chunk, stream);
    download(to.values, device.values, chunk, stream);
}

/* Rung 1. The driver copies ordinary memory through a pinned buffer of its own, on one thread. */
static void serial_ordinary(const Job *job)
{
    Chunk all = {0, job->count};
    upload_sort_download(job, job->ordinary_input, job->ordinary_output, all, 0);
}

/* Rung 2. The same calls on pinned memory, which the copy engines read directly. */
static void serial_pinned(const Job *job)
{
    Chunk all = {0, job->count};
    upload_sort_download(job, job->input, job->output, all, 0);
}

/* Rung 3. Rungs 4 to 6 sort each chunk on its own, an easier job. This is their fair baseline. */
static void serial_chunks(const Job *job)
{
    for (size_t i = 0; i < job->chunks; i++)
        upload_sort_download(job, job->input, job->output, chunk_of(job, i), 0);
}

/* Rung 4. The usual recipe for overlap. But the host sits in the sort until it ends, so the next
 * upload is not queued in time to run beside it. */
static void several_streams(const Job *job)
{
    for (size_t i = 0; i < job->chunks; i++)
        upload_sort_download(job, job->input, job->output, chunk_of(job, i),
                             job->streams[i % STREAMS]);
}

static void upload_chunk(const Job *job, Chunk chunk, cudaStream_t stream)
{
    upload(job->device.keys, job->input.keys, chunk, stream);
    upload(job->device.values, job->input.values, chunk, stream);
}

static void download_chunk(const Job *job, Chunk chunk, cudaStream_t stream)
{
    download(job->output.keys, job->device.keys, chunk, stream);
    download(job->output.values, job->device.values, chunk, stream);
}

/* Rung 5. Queue the next upload before the sort takes the host away. */
static void upload_ahead(const Job *job)
{
    cudaStream_t copies = job->streams[0], sorts = job->streams[1];
    upload_chunk(job, chunk_of(job, 0), copies);
    wait_for(job, sorts, copies);
    for (size_t i = 0; i < job->chunks; i++) {
        Chunk chunk = chunk_of(job, i);
        if (i + 1 < job->chunks) upload_chunk(job, chunk_of(job, i + 1), copies);
        CUDA_CHECK(sort_and_wait(job->device.keys + chunk.first, job->device.values + chunk.first,
                                 chunk.count, sorts));
        wait_for(job, sorts, copies); /* the next sort needs that upload, but not this download */
        download_chunk(job, chunk, copies); /* needs no event: the host saw the sort end */
    }
}

/* Rung 6. A sort that only queues its work, and a stream for each engine. The host never waits. */
static void pipeline(const Job *job)
{
    cudaStream_t uploads = job->streams[0], sorts = job->streams[1], downloads = job->streams[2];
    for (size_t i = 0; i < job->chunks; i++) {
        Chunk chunk = chunk_of(job, i);
        upload_chunk(job, chunk, uploads);
        wait_for(job, sorts, uploads);
        CUDA_CHECK(queue_sort(job->device.keys + chunk.first, job->device.values + chunk.first,
                              chunk.count, job->arena, sorts));
        wait_for(job, downloads, sorts);
        download_chunk(job, chunk, downloads);
    }
}

/* Rung 7. Back to one sorted array. The order depends on the keys alone, so sort them, each with
 * its index as a stand-in for its value, while the real values are still on their way. */
static void keys_first(const Job *job)
{
    cudaStream_t uploads = job->streams[0], work = job->streams[1], downloads = job->streams[2];
    Chunk all = {0, job->count};
    CUDA_CHECK(queue_numbering(job->indices, job->count, work));
    upload(job->device.keys, job->input.keys, all, uploads);
    wait_for(job, work, uploads);
    upload(job->device.values, job->input.values, all, uploads);

    CUDA_CHECK(queue_sort(job->device.keys, job->indices, job->count, job->arena, work));
    wait_for(job, downloads, work);
    download(job->output.keys, job->device.keys, all, downloads);

    wait_for(job, work, uploads);
    for (size_t i = 0; i < job->chunks; i++) {
        Chunk chunk = chunk_of(job, i);
        CUDA_CHECK(queue_gather(job->gathered + chunk.first, job->device.values,
                                job->indices + chunk.first, chunk.count, work));
        wait_for(job, downloads, work);
        download(job->output.values, job->gathered, chunk, downloads);
    }
}

enum { ORDINARY, PINNED, CHUNKS, SEVERAL_STREAMS, UPLOAD_AHEAD, PIPELINE, KEYS_FIRST, RUNGS };

static const Rung rungs[RUNGS] = {
    {"1  serial, ordinary memory", serial_ordinary, .whole = true, .ordinary = true},
    {"2  serial, pinned", serial_pinned, .whole = true, .baseline = ORDINARY},
    {"3  serial, chunk after chunk", serial_chunks, .baseline = CHUNKS},
    {"4  par.on, several streams", several_streams, .baseline = CHUNKS},
    {"5  next upload queued first", upload_ahead, .baseline = CHUNKS},
    {"6  par_nosync and an arena", pipeline, .baseline = CHUNKS},
    {"7  keys first", keys_first, .whole = true, .baseline = PINNED},
};

static size_t count, chunks;
static const char *trace_path, *svg_path;

static void climb(void)
{
    int engines;
    CUDA_CHECK(cudaDeviceGetAttribute(&engines, cudaDevAttrAsyncEngineCount, 0));
    printf("Copy engines: %d. It takes 1 to copy beside a kernel, and 2 to copy both ways.\n",
           engines);
    Job job = job_create(count, chunks);
    printf("%zu pairs of ints, in %zu chunks.\n", count, chunks);
    puts("In a timeline, a dot is a column that is at most half busy.");
    ladder_climb(&job, rungs, RUNGS, trace_path, svg_path);
    job_destroy(&job);
}

static void choose_chunks(void)
{
    Job job = job_create(count, 1);
    ladder_sweep_chunks(job, &rungs[PIPELINE]);
    job_destroy(&job);
}

int main(int argc, char **argv)
{
    count = backend_is_simulator() ? 1 << 21 : 1 << 24;
    const Option options[] = {
        {"n", "pairs to sort", .number = &count, .min = 1, .max = 1 << 30},
        {"chunks", "chunks to cut them into (default: by size)", .number = &chunks, .min = 1,
         .max = 4096},
        {"trace", "save the timelines for ui.perfetto.dev", .text = &trace_path},
        {"svg", "save the pinned rungs' timelines as a picture", .text = &svg_path},
        {0},
    };
    const Part parts[] = {
        {"thrust", "calling Thrust from C", first_sort, false},
        {"ladder", "hiding a sort under its copies", climb, false},
        {"chunks", "how the chunk size changes rung 6", choose_chunks, true},
        {0},
    };
    program_start(argc, argv, "Chapter 5: a sort that runs at the speed of the link.", options,
                  parts);
    if (chunks == 0) chunks = count < 4 ? count : count < 1 << 23 ? 4 : 8;
    program_run_parts();
    return verify_exit_status();
}
