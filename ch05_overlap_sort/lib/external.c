/* An external sort. First sort the row a batch at a time into segments, kept on the host. Then cut
 * all the segments into slices: the smallest batchful of keys, the next batchful, and so on. Each
 * slice goes through the pipeline again, and lands where it belongs in the result.
 *
 * That is two trips over the link. Beyond MOST_SEGMENTS, groups are merged first, a trip more. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, for madvise */
#endif
#include "external.h"

#include "cuts.h"
#include "pipeline.h"
#include "workspace.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    FEW_SEGMENTS = 32, /* batches enough to keep the pipeline full, so larger ones gain nothing */
    WAVE = 47,         /* slices whose 48 edges the pool finds at once */
};

typedef struct {
    Segments segments;
    size_t first_rank, slice_length;
    size_t cuts[WAVE + 1][MOST_SEGMENTS];
} Wave;

static void cut_task(void *argument, size_t i)
{
    Wave *wave = argument;
    size_t rank = smaller(wave->first_rank + i * wave->slice_length, length_of(wave->segments.all));
    osort_find_cuts(&wave->segments, rank, wave->cuts[i]);
}

/* Merges the segments in `group` into one. */
static int merge_group(Sorter *sorter, Range group, size_t segment_length, size_t slice_length)
{
    size_t count = divide_up(length_of(group), segment_length);
    Wave wave = {
        .segments = {sorter->job.from[KEYS].data, sorter->job.format, group, segment_length, count},
        .slice_length = slice_length,
    };
    size_t slices = divide_up(length_of(group), slice_length);
    for (size_t slice = 0; slice < slices; slice++) {
        size_t rank = slice * slice_length;
        size_t in_wave = slice % WAVE;
        if (in_wave == 0) {
            wave.first_rank = rank;
            size_t edges = smaller(slices - slice, WAVE) + 1;
            Tasks tasks = {.function = cut_task, .argument = &wave, .count = edges};
            osort_pool_add(&sorter->pool, &tasks);
            osort_pool_finish(&sorter->pool, &tasks);
        }
        Range from[MOST_SEGMENTS];
        for (size_t s = 0; s < count; s++)
            from[s] = (Range){wave.cuts[in_wave][s], wave.cuts[in_wave + 1][s]};
        size_t first = group.first + rank;
        Range to = {first, smaller(first + slice_length, group.end)};
        TRY(osort_send(sorter, &(Batch){from, count, to, length_of(to)}));
    }
    return OVERLAP_SORT_OK;
}

/* Aims job.to at the first or the second copy of a row in sorter->segments. */
static void aim_at_copy(Sorter *sorter, size_t copy, size_t count)
{
    Job *job = &sorter->job;
    char *keys = sorter->segments + copy * count * job->pair_size;
    job->to[KEYS] = (Array){keys, ORDINARY};
    job->to[VALUES] = (Array){keys + count * job->size[KEYS], ORDINARY};
}

/* Sorts the first `count` pairs of job.from into `result`. Each pass reads what the one before it
 * wrote, and only the last writes to the caller's arrays. */
static int sort_row(Sorter *sorter, size_t count, size_t batch_length, const Array result[COLUMNS])
{
    Job *job = &sorter->job;
    size_t copy = 0;
    aim_at_copy(sorter, copy, count);
    for (size_t first = 0; first < count; first += batch_length) {
        Range segment = {first, smaller(first + batch_length, count)};
        TRY(osort_send_rows(sorter, segment, length_of(segment)));
    }
    TRY(osort_finish(sorter));

    for (size_t length = batch_length;; length *= sorter->tuning.most_segments) {
        size_t group_length = length * sorter->tuning.most_segments;
        bool last = group_length >= count;
        for (int column = 0; column < COLUMNS; column++) {
            job->from[column] = job->to[column];
            job->to[column] = result[column];
        }
        copy = 1 - copy;
        if (!last) aim_at_copy(sorter, copy, count);
        for (size_t first = 0; first < count; first += group_length) {
            Range group = {first, smaller(first + group_length, count)};
            TRY(merge_group(sorter, group, length, batch_length));
        }
        TRY(osort_finish(sorter));
        if (last) return OVERLAP_SORT_OK;
    }
}

static int reserve_segments(Sorter *sorter, size_t bytes)
{
    if (bytes <= sorter->segments_bytes) return OVERLAP_SORT_OK;
    bytes = round_up(bytes, HUGE_PAGE);
    free(sorter->segments);
    sorter->segments = aligned_alloc(HUGE_PAGE, bytes);
    sorter->segments_bytes = sorter->segments ? bytes : 0;
    if (!sorter->segments) return OVERLAP_SORT_NO_HOST_MEMORY;
    /* Only advice: touching new memory 4 KiB at a time costs more than the sort. */
    madvise(sorter->segments, bytes, MADV_HUGEPAGE);
    return OVERLAP_SORT_OK;
}

static Array skip(Array array, size_t bytes)
{
    return (Array){array.data + bytes, array.kind};
}

int osort_external(Sorter *sorter, size_t rows, size_t row_length)
{
    const Job whole = sorter->job;
    size_t batch_length = larger(sorter->tuning.batch_bytes / whole.pair_size, 1);
    batch_length = smaller(larger(batch_length, row_length / FEW_SEGMENTS + 1), row_length);
    /* Memory is short, and larger batches gain more than a second set of buffers would. */
    TRY(osort_reserve(sorter, &batch_length, 1, 1));
    size_t copies = batch_length * sorter->tuning.most_segments < row_length ? 2 : 1;
    TRY(reserve_segments(sorter, copies * row_length * whole.pair_size));
    osort_prepare_staging(sorter, rows * row_length * whole.pair_size);
    /* The link waits between batches, so it takes a short batch's chunks as soon as they are full.
     */
    if (batch_length * whole.pair_size <= sorter->tuning.cached_bytes)
        sorter->transfers.staging.up.bypass_cache = true;

    sorter->lone_batch = false;
    for (size_t row = 0; row < rows; row++) {
        Array result[COLUMNS] = {0};
        for (int column = 0; column < whole.columns; column++) {
            size_t before = row * row_length * whole.size[column];
            sorter->job.from[column] = skip(whole.from[column], before);
            result[column] = skip(whole.to[column], before);
        }
        TRY(sort_row(sorter, row_length, batch_length, result));
    }
    return OVERLAP_SORT_OK;
}
