/* Cuts a copy into tasks for the pool. */
#include "host_copy.h"

#include <stdint.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
    SMALLEST_TASK = 32 << 10,
    TASKS_PER_THREAD = 2,   /* so that one slow thread holds up little */
    SHORT_COPY = 128 << 10, /* done sooner than a worker wakes */
};

#ifdef __SSE2__
#include <emmintrin.h>

/* An ordinary store first reads the cache line that it is about to overwrite. A streaming store
 * does not, which saves a third of the copy's memory traffic. memcpy streams only when one call is
 * larger than the cache, and it cannot know that our many small calls add up to that. */
static inline void stream_line(char *to, const char *from)
{
    __m128i *target = (__m128i *)to;
    const __m128i *source = (const __m128i *)from;
    _mm_prefetch(from + 4 * CACHE_LINE, _MM_HINT_T0);
    __m128i a = _mm_loadu_si128(source), b = _mm_loadu_si128(source + 1);
    __m128i c = _mm_loadu_si128(source + 2), d = _mm_loadu_si128(source + 3);
    _mm_stream_si128(target, a);
    _mm_stream_si128(target + 1, b);
    _mm_stream_si128(target + 2, c);
    _mm_stream_si128(target + 3, d);
}

/* A core fetches ahead only within a page. Working on the four quarters of the copy by turns keeps
 * more reads under way, and is a fifth faster than going straight through. */
static void copy_streaming(char *to, const char *from, size_t bytes)
{
    size_t head = smaller(round_up((uintptr_t)to, CACHE_LINE) - (uintptr_t)to, bytes);
    size_t quarter = (bytes - head) / 4 / CACHE_LINE * CACHE_LINE;
    size_t tail = head + 4 * quarter;
    memcpy(to, from, head);
    for (size_t line = head; line < head + quarter; line += CACHE_LINE)
        for (size_t at = line; at < tail; at += quarter) stream_line(to + at, from + at);
    memcpy(to + tail, from + tail, bytes - tail);
    _mm_sfence(); /* other cores, and the GPU, see streaming stores only after this */
}
#else
#define copy_streaming memcpy
#endif

static void copy_task(void *argument, size_t task)
{
    const HostCopy *copy = argument;
    size_t done = task * copy->task_bytes;
    size_t end = smaller(done + copy->task_bytes, copy->bytes);
    size_t skip = copy->skip + done;

    for (const Stretch *stretch = copy->from; done < end; stretch++) {
        if (skip >= stretch->bytes) {
            skip -= stretch->bytes;
            continue;
        }
        size_t bytes = smaller(stretch->bytes - skip, end - done);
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
    size_t share = copy->bytes / pool->threads / TASKS_PER_THREAD;
    copy->task_bytes = round_up(larger(share, 1), SMALLEST_TASK);
    size_t count = divide_up(copy->bytes, copy->task_bytes);
    copy->tasks = (Tasks){.function = copy_task, .argument = copy, .count = count};
    if (copy->bytes > SHORT_COPY)
        osort_pool_add(pool, &copy->tasks);
    else
        for (size_t task = 0; task < count; task++) copy_task(copy, task);
}
