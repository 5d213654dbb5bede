/* Makes the ladder's data, and checks its results. */
#include "job.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdlib.h>
#include <string.h>

static Pairs new_pairs(void *(*allocate)(size_t, size_t), size_t count)
{
    return (Pairs){allocate(count, sizeof(int)), allocate(count, sizeof(int))};
}

/* About half the keys repeat an earlier one, so stability shows. Values count down, so each tells
 * where its pair began, and yet differs from that index. */
static void fill(const Job *job)
{
    int quarter = (int)(job->count / 4);
    fill_ints(job->input.keys, job->count, -quarter, quarter, 5);
    for (size_t i = 0; i < job->count; i++) job->input.values[i] = -1 - (int)i;
    memcpy(job->ordinary_input.keys, job->input.keys, job->count * sizeof(int));
    memcpy(job->ordinary_input.values, job->input.values, job->count * sizeof(int));
}

Job job_create(size_t count, size_t chunks)
{
    if (chunks > count) die("%zu pairs cannot be cut into %zu chunks", count, chunks);
    size_t bytes = count * sizeof(int);
    /* On the device: our four arrays, an arena of over two, and then the floor's four. */
    require_memory(8 * bytes, 11 * bytes);
    Job job = {
        .count = count,
        .chunks = chunks,
        .input = new_pairs(pinned_array, count),
        .output = new_pairs(pinned_array, count),
        .ordinary_input = new_pairs(host_array, count),
        .ordinary_output = new_pairs(host_array, count),
        .device = new_pairs(device_array, count),
        .indices = device_array(count, sizeof(int)),
        .gathered = device_array(count, sizeof(int)),
        .arena = host_array(1, sizeof(Arena)),
    };
    for (int i = 0; i < STREAMS; i++) CUDA_CHECK(cudaStreamCreate(&job.streams[i]));
    CUDA_CHECK(cudaEventCreateWithFlags(&job.event, cudaEventDisableTiming));
    fill(&job);
    *job.arena = (Arena){0};
    CUDA_CHECK(queue_sort(job.device.keys, job.device.values, count, job.arena, 0));
    CUDA_CHECK(cudaDeviceSynchronize());
    return job;
}

void job_destroy(Job *job)
{
    CUDA_CHECK(cudaEventDestroy(job->event));
    for (int i = 0; i < STREAMS; i++) CUDA_CHECK(cudaStreamDestroy(job->streams[i]));
    void *device[] = {job->device.keys, job->device.values, job->indices, job->gathered};
    void *pinned[] = {job->input.keys, job->input.values, job->output.keys, job->output.values};
    void *ordinary[] = {job->ordinary_input.keys, job->ordinary_input.values,
                        job->ordinary_output.keys, job->ordinary_output.values};
    for (int i = 0; i < 4; i++) {
        CUDA_CHECK(cudaFree(device[i]));
        CUDA_CHECK(cudaFreeHost(pinned[i]));
        free(ordinary[i]);
    }
    CUDA_CHECK(cudaFree(job->arena->memory));
    free(job->arena);
}

Chunk chunk_of(const Job *job, size_t number)
{
    size_t first = job->count * number / job->chunks;
    size_t end = job->count * (number + 1) / job->chunks;
    return (Chunk){first, end - first};
}

void job_spoil(const Job *job)
{
    int *host[] = {job->output.keys, job->output.values, job->ordinary_output.keys,
                   job->ordinary_output.values};
    int *device[] = {job->device.keys, job->device.values, job->indices, job->gathered};
    for (int i = 0; i < 4; i++) {
        memset(host[i], 0, job->count * sizeof(int));
        CUDA_CHECK(cudaMemset(device[i], 0, job->count * sizeof(int)));
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}

/* If every pair is one of the chunk's own and (key, first index) strictly ascends, then no pair is
 * there twice, none is missing, and the order is the stable one. */
static bool verify_chunk(const Job *job, Pairs output, Chunk chunk, const char *who)
{
    size_t last_index = 0;
    for (size_t i = chunk.first; i < chunk.first + chunk.count; i++) {
        int key = output.keys[i];
        size_t index = (size_t)(-1 - output.values[i]);
        if (index - chunk.first >= chunk.count || job->input.keys[index] != key)
            return verify(false, "%s: pair %zu is not from the input", who, i);
        if (i > chunk.first) {
            int last_key = output.keys[i - 1];
            if (key < last_key || (key == last_key && index <= last_index))
                return verify(false, "%s: pair %zu is out of order", who, i);
        }
        last_index = index;
    }
    return true;
}

bool job_verify(const Job *job, Pairs output, bool whole, const char *who)
{
    if (whole) return verify_chunk(job, output, (Chunk){0, job->count}, who);
    for (size_t i = 0; i < job->chunks; i++)
        if (!verify_chunk(job, output, chunk_of(job, i), who)) return false;
    return true;
}
