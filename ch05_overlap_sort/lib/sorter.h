/* The sorter, which every route shares. Read the library's files in this order:
 *
 *   overlap_sort.c  checks a call and chooses its route
 *   pipeline.c      the main route: batches through an upload, a work and a download stream
 *   order.c         which kernels sort a batch: merge_sort.cu's or thrust_sort.cu's
 *   small.c         the route for a small sort, and tiny.c for a still smaller one
 *   external.c      the route for a row that does not fit on the device, with cuts.c
 *   transfers.c     uploads and downloads, with staging.c, host_copy.c and pool.c
 *   workspace.c     device memory
 *   sorter.c        making and destroying a sorter, with context.c
 *
 * Names that cross files start with osort_, to stay clear of the program that links them. */
#ifndef OVERLAP_SORT_SORTER_H
#define OVERLAP_SORT_SORTER_H

#include "context.h"
#include "overlap_sort.h"
#include "thrust_sort.h"
#include "transfers.h"

enum { KEYS, VALUES, COLUMNS };

enum {
    BUFFER_SETS = 2,                /* batches on the device at once */
    MOST_PIECES = 6,                /* in which a lone batch is downloaded */
    MOST_SEGMENTS = MOST_STRETCHES, /* that one pass of external.c merges */
};
_Static_assert(MOST_DOWNLOADS >= BUFFER_SETS * COLUMNS * MOST_PIECES, "the queue holds them all");

/* Where one method gives way to another. Tests shrink these, to take every route with less data. */
typedef struct {
    size_t small_bytes;   /* a sort of no more than this takes the small route */
    size_t tiny_bytes;    /* a small row with no more bytes of keys is sorted on the host */
    size_t radix_bytes;   /* with this many bytes of keys, a batch goes to Thrust... */
    size_t short_row;     /* ...unless its rows are no longer than this */
    size_t split_bytes;   /* a lone row with this many bytes of keys is sorted in parts */
    size_t piece_bytes;   /* a lone batch is downloaded in one more piece for each of these */
    size_t align_bytes;   /* see transfers.h */
    size_t batch_bytes;   /* of a batch of several rows */
    size_t cached_bytes;  /* the results of a larger sort bypass the host's cache */
    size_t chunk_bytes;   /* of a staged chunk, with many threads */
    size_t pinning_bytes; /* a first sort of less than this would not repay the pinning of memory */
    size_t most_pairs;    /* in a batch: indices are 32 bits wide, and older Thrust counts in int */
    size_t most_segments; /* at most MOST_SEGMENTS */
} Tuning;

extern const Tuning osort_default_tuning;

/* One of the caller's arrays. */
typedef struct {
    char *data;
    MemoryKind kind;
} Array;

/* The sort in progress. */
typedef struct {
    KeyFormat format;
    int columns; /* 1 for keys alone */
    size_t size[COLUMNS];
    size_t pair_size;
    Array from[COLUMNS], to[COLUMNS];
} Job;

/* One column of one batch, on the device. */
typedef struct {
    char *unsorted, *sorted;
    cudaEvent_t gathered[MOST_PIECES];
    cudaEvent_t downloaded;
    size_t downloads; /* how many had been queued, in all, after its last one */
} Buffer;

/* The scratch that Thrust last asked for, kept since asking takes as long as a launch. */
typedef struct {
    size_t key_size, pairs;
    size_t whole_bytes, part_bytes; /* to sort that many pairs at once, and in parts */
} ScratchNeed;

typedef struct overlap_sorter {
    Context context;
    struct overlap_sort_options options;
    Tuning tuning;
    MemoryKind managed_kind; /* how managed memory is treated on this device */
    cudaStream_t upload, work, download;
    cudaEvent_t uploaded;

    /* These are made when a sort first needs them, and kept. */
    Pool pool;
    Transfers transfers;
    char *small_buffer; /* pinned, for small.c */
    char *workspace;    /* on the device; the tags and the buffers lie inside it */
    size_t workspace_bytes;
    char *segments; /* on the host, for external.c */
    size_t segments_bytes;
    ScratchNeed scratch_need;
    bool has_sorted;

    Job job;
    Tags tags, spare_tags;
    Scratch scratch;      /* the same memory as the spare tags */
    Scratch part_scratch; /* the same memory as the sorted keys, which come later */
    Buffer buffers[BUFFER_SETS][COLUMNS];
    int set_count;
    size_t batches_sent;
    bool lone_batch; /* the job is one batch, so no other can hide its sorting */
} Sorter;

int osort_create(Sorter **sorter, struct overlap_sort_options options, Tuning tuning);
void osort_destroy(Sorter *sorter);

/* Sets staging up for a sort of `bytes`. The first call starts the threads and pins the buffers. If
 * pinning fails, the sort goes on with the driver's own copies. */
void osort_prepare_staging(Sorter *sorter, size_t bytes);

#endif
