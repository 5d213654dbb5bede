/* Cuts a copy into tasks for the pool. */
#include "host_copy.h"

#include <stdint.h>
#include <string.h>

enum {
    TASK_BYTES = 32 << 10,
    FEW_TASKS = 4, /* done sooner than a worker wakes */
};

#ifdef __SSE2__
#include <emmintrin.h>

/* An ordinary store first reads the cache line that it is about to overwrite. A streaming store
 * does not, which saves a third of the copy's memory traffic. memcpy streams only when one call is
 * larger than the cache, and it cannot know that our many small calls add up to that. */
static void copy_streaming(char *to, const char *from, size_t bytes)
{
    enum { LINE = 64 };
    size_t done = (LINE - (uintptr_t)to % LINE) % LINE;
    if (done > bytes) done = bytes;
    memcpy(to, from, done);
    size_t whole_lines_end = bytes - (bytes - done) % LINE;
    for (; done < whole_lines_end; done += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
    memcpy(to + done, from + done, bytes - done);
    _mm_sfence(); /* other cores, and the GPU, see streaming stores only after this */
}
#else
#define copy_streaming memcpy
#endif

static void copy_task(void *job, size_t task)
{
    const HostCopy *copy = job;
    size_t done = task * TASK_BYTES;
    size_t end = done + TASK_BYTES < copy->bytes ? done + TASK_BYTES : copy->bytes;
    size_t skip = copy->skip + done;

    for (const Stretch *stretch = copy->from; done < end; stretch++) {
        if (skip >= stretch->bytes) {
            skip -= stretch->bytes;
            continue;
        }
        size_t bytes = stretch->bytes - skip < end - done ? stretch->bytes - skip : end - done;
        if (copy->bypass_cache)
            copy_streaming(copy->to + done, stretch->data + skip, bytes);
        else
            memcpy(copy->to + done, stretch->data + skip, bytes);
        done += bytes;
        skip = 0;
    }
}

void osort_start_copy(Pool *pool, HostCopy *copy)
{
    size_t tasks = (copy->bytes + TASK_BYTES - 1) / TASK_BYTES;
    if (tasks > FEW_TASKS)
        osort_pool_start(pool, copy_task, copy, tasks);
    else
        for (size_t i = 0; i < tasks; i++) copy_task(copy, i);
}
