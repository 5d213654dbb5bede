/* What the library's files share. Read them in this order:
 *
 *   overlap_sort.c  checks a call and chooses its route
 *   pipeline.c      the main route: batches through an upload, a work and a download stream
 *   order.c         which kernels sort a batch (kernels.h declares them)
 *   long_row.c      one long row, sorted while it uploads
 *   small.c         the route for a small sort
 *   runs.c          the route for a row that does not fit on the device, with cuts.c
 *   staging.c       ordinary memory, with host_copy.c and pool.c
 *   workspace.c     device memory
 *   sorter.c        making and destroying a sorter
 *
 * Names that cross files start with osort_, to stay clear of the program that links them. */
#ifndef OVERLAP_SORT_SORTER_H
#define OVERLAP_SORT_SORTER_H

#include "kernels.h"
#include "overlap_sort.h"
#include "staging.h"

/* Passes any error, ours or CUDA's, up to the caller. */
#define TRY(...)                                                                                   \
    do {                                                                                           \
        int try_error = (__VA_ARGS__);                                                             \
        if (try_error) return try_error;                                                           \
    } while (0)

enum { KEYS, VALUES, COLUMNS };

enum {
    LANES = 2,       /* batches on the device at once */
    MOST_PIECES = 6, /* in which a lone batch is downloaded */
    MOST_RUNS = 128, /* that one pass merges */
};

/* Where one method gives way to another. Tests shrink these, to take every route with little data.
 */
typedef struct {
    size_t small_bytes;  /* a sort of no more than this takes the small route */
    size_t radix_bytes;  /* with this many bytes of keys, a batch goes to Thrust... */
    size_t short_row;    /* ...unless its rows are no longer than this */
    size_t split_bytes;  /* a lone row with this many bytes of keys is sorted in parts */
    size_t piece_bytes;  /* a lone batch is downloaded in one more piece for each of these */
    size_t align_bytes;  /* a download of this many is aligned first; at least 256 */
    size_t batch_bytes;  /* of a batch of several rows */
    size_t cached_bytes; /* the results of a larger sort bypass the host's cache */
    size_t slot_bytes;   /* of a staging slot; at least small_bytes */
    size_t most_pairs;   /* in a batch: places are 32 bits wide, and older Thrust counts in int */
    size_t most_runs;    /* at most MOST_RUNS */
} Tuning;

/* One of the caller's arrays. */
typedef struct {
    char *data;
    bool pinned;
} Array;

/* The sort in progress. */
typedef struct {
    KeyFormat format;
    int columns; /* 1 for keys alone */
    size_t size[COLUMNS];
    size_t pair_size;
    Array from[COLUMNS], to[COLUMNS];
} Job;

/* Whole rows that are sorted together: the joined `parts` of job.from, bound for `to` in job.to. */
typedef struct {
    const Range *parts;
    size_t part_count;
    Range to;
    size_t row_length;
} Batch;

/* One column of one batch, on the device. */
typedef struct {
    char *unsorted, *sorted;
    cudaEvent_t gathered[MOST_PIECES];
    cudaEvent_t downloaded;
    Range owed; /* the part of job.to whose download is yet to be queued */
} Buffer;

typedef struct overlap_sorter {
    int device;
    size_t device_limit;
    Tuning tuning;
    Pool *pool;
    Staging staging;
    cudaStream_t upload, work, download;
    cudaEvent_t uploaded;

    char *workspace; /* on the device; the tags and the lanes lie inside it */
    size_t workspace_bytes;
    char *runs; /* on the host, for sorted runs */
    size_t runs_bytes;

    Job job;
    Tags tags, spare_tags;
    Scratch scratch; /* the same memory as the spare tags */
    Buffer lanes[LANES][COLUMNS];
    int lane_count;
    size_t batches_sent;
    bool lone_batch; /* the job is one batch, so no other can hide its sorting */
} Sorter;

/* sorter.c. */
int osort_create(Sorter **sorter, struct overlap_sort_options options, Tuning tuning);

/* workspace.c. Lowers *pairs to what a batch can hold, and lays out `lanes` lanes for that many.
 * Fails with LIMIT_TOO_SMALL or cudaErrorMemoryAllocation if not even `least` pairs fit. */
int osort_reserve(Sorter *sorter, size_t *pairs, size_t least, int lanes);

/* order.c. Queues on the work stream, and leaves the order in sorter->tags.places. */
int osort_order(Sorter *sorter, const void *keys, size_t count, size_t row_length);

/* pipeline.c. Send any number of batches, then finish. */
int osort_send(Sorter *sorter, const Batch *batch);
int osort_send_rows(Sorter *sorter, Range pairs, size_t row_length);
int osort_finish(Sorter *sorter);

/* Uploads parts of a column, joined end to end, and makes the work stream wait for them. */
int osort_upload(Sorter *sorter, int column, char *device, const Range *parts, size_t part_count);

/* long_row.c. Leaves sorter->tags as two sorted runs, of which the second starts at *last_part. */
int osort_upload_long_row(Sorter *sorter, const Buffer *buffer, size_t count, size_t *last_part);

/* small.c and runs.c. */
int osort_small(Sorter *sorter, size_t count, size_t row_length);
int osort_in_runs(Sorter *sorter, size_t rows, size_t row_length);

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t round_up(size_t n, size_t step)
{
    return (n + step - 1) / step * step;
}

static inline size_t length_of(Range range)
{
    return range.end - range.first;
}

#endif
