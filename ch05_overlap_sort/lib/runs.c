/* The route for a row that does not fit on the device. First sort it a batch at a time into runs,
 * kept on the host. Then cut all the runs into slices: the smallest batchful of keys, the next
 * batchful, and so on. Each slice goes through the pipeline again, and lands in its final place.
 *
 * That is two trips over the link. Beyond MOST_RUNS runs, groups are merged first, a trip more. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, for madvise */
#endif
#include "cuts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    FEW_RUNS = 32, /* batches enough to keep the pipeline full, so larger ones gain nothing */
    WAVE = 47,     /* slices whose 48 edges the pool finds at once */
    HUGE_PAGE = 2 << 20,
};

typedef struct {
    Runs runs;
    size_t first_rank, slice_length;
    size_t cuts[WAVE + 1][MOST_RUNS];
} Wave;

static void cut_task(void *job, size_t i)
{
    Wave *wave = job;
    size_t rank = smaller(wave->first_rank + i * wave->slice_length, length_of(wave->runs.all));
    osort_find_cuts(&wave->runs, rank, wave->cuts[i]);
}

/* Merges the runs in `group` into one. */
static int merge_group(Sorter *sorter, Range group, size_t run_length, size_t slice_length)
{
    size_t run_count = round_up(length_of(group), run_length) / run_length;
    Wave wave = {
        .runs = {sorter->job.from[KEYS].data, sorter->job.format, group, run_length, run_count},
        .slice_length = slice_length,
    };
    size_t slices = round_up(length_of(group), slice_length) / slice_length;
    for (size_t slice = 0; slice < slices; slice++) {
        size_t rank = slice * slice_length;
        size_t in_wave = slice % WAVE;
        if (in_wave == 0) {
            wave.first_rank = rank;
            osort_pool_start(sorter->pool, cut_task, &wave, smaller(slices - slice, WAVE) + 1);
            osort_pool_finish(sorter->pool);
        }
        Range parts[MOST_RUNS];
        for (size_t r = 0; r < run_count; r++)
            parts[r] = (Range){wave.cuts[in_wave][r], wave.cuts[in_wave + 1][r]};
        size_t first = group.first + rank;
        Range to = {first, smaller(first + slice_length, group.end)};
        TRY(osort_send(sorter, &(Batch){parts, run_count, to, length_of(to)}));
    }
    return OVERLAP_SORT_OK;
}

/* Sorts the first `count` pairs of job.from into `homes[0]`. Each pass reads what the last wrote,
 * so the passes take turns writing to the two homes. */
static int sort_row(Sorter *sorter, size_t count, size_t batch_length, Array homes[2][COLUMNS])
{
    Job *job = &sorter->job;
    size_t most_runs = sorter->tuning.most_runs;
    int home = 0;
    for (size_t run = batch_length; run < count; run *= most_runs) home = 1 - home;

    memcpy(job->to, homes[home], sizeof job->to);
    for (size_t first = 0; first < count; first += batch_length) {
        Range run = {first, smaller(first + batch_length, count)};
        TRY(osort_send_rows(sorter, run, length_of(run)));
    }
    TRY(osort_finish(sorter));

    for (size_t run = batch_length; run < count; run *= most_runs) {
        memcpy(job->from, homes[home], sizeof job->from);
        home = 1 - home;
        memcpy(job->to, homes[home], sizeof job->to);
        for (size_t first = 0; first < count; first += run * most_runs) {
            Range group = {first, smaller(first + run * most_runs, count)};
            TRY(merge_group(sorter, group, run, batch_length));
        }
        TRY(osort_finish(sorter));
    }
    return OVERLAP_SORT_OK;
}

static int reserve_runs(Sorter *sorter, size_t bytes)
{
    if (bytes <= sorter->runs_bytes) return OVERLAP_SORT_OK;
    bytes = round_up(bytes, HUGE_PAGE);
    free(sorter->runs);
    sorter->runs = aligned_alloc(HUGE_PAGE, bytes);
    sorter->runs_bytes = sorter->runs ? bytes : 0;
    if (!sorter->runs) return OVERLAP_SORT_NO_HOST_MEMORY;
    /* Only advice: touching new memory 4 KiB at a time costs more than the sort. */
    madvise(sorter->runs, bytes, MADV_HUGEPAGE);
    return OVERLAP_SORT_OK;
}

static Array skip(Array array, size_t bytes)
{
    return (Array){array.data + bytes, array.pinned};
}

int osort_in_runs(Sorter *sorter, size_t rows, size_t row_length)
{
    const Job whole = sorter->job;
    size_t batch_length = larger(sorter->tuning.batch_bytes / whole.pair_size, 1);
    batch_length = smaller(larger(batch_length, row_length / FEW_RUNS + 1), row_length);
    /* Memory is short, and larger batches gain more than a second lane would. */
    TRY(osort_reserve(sorter, &batch_length, 1, 1));
    TRY(reserve_runs(sorter, row_length * whole.pair_size));

    sorter->lone_batch = false;
    Array homes[2][COLUMNS] = {0};
    homes[1][KEYS].data = sorter->runs;
    homes[1][VALUES].data = sorter->runs + row_length * whole.size[KEYS];
    for (size_t row = 0; row < rows; row++) {
        for (int column = 0; column < whole.columns; column++) {
            size_t before = row * row_length * whole.size[column];
            sorter->job.from[column] = skip(whole.from[column], before);
            homes[0][column] = skip(whole.to[column], before);
        }
        TRY(sort_row(sorter, row_length, batch_length, homes));
    }
    return OVERLAP_SORT_OK;
}
