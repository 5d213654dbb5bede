/* The sorter's device memory: one allocation that only grows, laid out afresh for each sort. */
#include "sorter.h"

enum {
    ALIGNMENT = 256,          /* as cudaMalloc's */
    THRUST_TABLES = 64 << 10, /* Thrust's histograms */
};

/* Hands out consecutive blocks. With no memory behind it, it only adds up their sizes. */
typedef struct {
    char *memory;
    size_t used;
} Cursor;

static void *next_block(Cursor *cursor, size_t bytes)
{
    char *block = cursor->memory ? cursor->memory + cursor->used : NULL;
    cursor->used += round_up(bytes, ALIGNMENT);
    return block;
}

static Tags next_tags(Cursor *cursor, KeyFormat format, size_t pairs)
{
    Tags tags = {.format = format};
    tags.codes = next_block(cursor, pairs * format.size);
    tags.places = next_block(cursor, pairs * sizeof *tags.places);
    return tags;
}

/* Points the sorter's tags and lanes into `memory`, and returns the bytes that they take. */
static size_t lay_out(Sorter *sorter, char *memory, size_t pairs, int lanes)
{
    const Job *job = &sorter->job;
    Cursor cursor = {memory, 0};
    for (int lane = 0; lane < lanes; lane++) {
        for (int column = 0; column < job->columns; column++) {
            sorter->lanes[lane][column].unsorted = next_block(&cursor, pairs * job->size[column]);
            sorter->lanes[lane][column].sorted = next_block(&cursor, pairs * job->size[column]);
        }
    }
    sorter->tags = next_tags(&cursor, job->format, pairs);

    /* Thrust wants a second copy of the tags, and counters that come to under a byte a pair. */
    size_t spare_start = cursor.used;
    sorter->spare_tags = next_tags(&cursor, job->format, pairs);
    if (pairs * job->format.size >= sorter->tuning.radix_bytes)
        next_block(&cursor, pairs + THRUST_TABLES);
    sorter->scratch = (Scratch){sorter->spare_tags.codes, cursor.used - spare_start};
    sorter->lane_count = lanes;
    return cursor.used;
}

/* The largest batch, up to `wanted` pairs, that fits `budget` bytes. */
static size_t pairs_that_fit(Sorter *sorter, size_t wanted, int lanes, size_t budget)
{
    size_t low = 0;
    size_t high = wanted;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (lay_out(sorter, NULL, middle, lanes) <= budget)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int replace_workspace(Sorter *sorter, size_t bytes)
{
    char *old = sorter->workspace;
    sorter->workspace = NULL;
    sorter->workspace_bytes = 0;
    TRY(cudaFree(old));
    void *memory;
    TRY(cudaMalloc(&memory, bytes));
    sorter->workspace = memory;
    sorter->workspace_bytes = bytes;
    return OVERLAP_SORT_OK;
}

static int grow(Sorter *sorter, size_t *pairs, size_t least, int lanes)
{
    *pairs = pairs_that_fit(sorter, *pairs, lanes, sorter->device_limit);
    if (*pairs < least) return OVERLAP_SORT_LIMIT_TOO_SMALL;
    if (lay_out(sorter, NULL, *pairs, lanes) <= sorter->workspace_bytes) return OVERLAP_SORT_OK;

    /* Leave a little, since the driver loads kernels into device memory when they first run. */
    size_t free_bytes, total_bytes;
    TRY(cudaMemGetInfo(&free_bytes, &total_bytes));
    size_t budget = free_bytes + sorter->workspace_bytes;
    budget -= budget / 16;

    /* Another thread or process may take the memory first. Then make do with less. */
    for (int attempt = 0; attempt < 4; attempt++) {
        *pairs = pairs_that_fit(sorter, *pairs, lanes, budget);
        if (*pairs < least) break;
        size_t bytes = lay_out(sorter, NULL, *pairs, lanes);
        if (bytes <= sorter->workspace_bytes) return OVERLAP_SORT_OK;
        int error = replace_workspace(sorter, bytes);
        if (error != cudaErrorMemoryAllocation) return error;
        cudaGetLastError();
        budget = bytes / 2;
    }
    return cudaErrorMemoryAllocation;
}

int osort_reserve(Sorter *sorter, size_t *pairs, size_t least, int lanes)
{
    *pairs = smaller(*pairs, sorter->tuning.most_pairs);
    if (*pairs < least || lay_out(sorter, NULL, *pairs, lanes) > sorter->workspace_bytes)
        TRY(grow(sorter, pairs, least, lanes));
    lay_out(sorter, sorter->workspace, *pairs, lanes);
    return OVERLAP_SORT_OK;
}
