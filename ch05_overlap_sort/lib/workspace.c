/* Works out how large a batch fits, and where its arrays lie. */
#include "workspace.h"

#include "order.h"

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
    tags.indices = next_block(cursor, pairs * sizeof *tags.indices);
    return tags;
}

/* Lends Thrust the blocks handed out since `start`, with more if they come to under `bytes`. */
static Scratch share_as_scratch(Cursor *cursor, Cursor start, size_t bytes)
{
    cursor->used = larger(cursor->used, start.used + bytes);
    return (Scratch){next_block(&start, 0), cursor->used - start.used};
}

static int find_scratch_need(Sorter *sorter, size_t pairs)
{
    ScratchNeed need = {.key_size = sorter->job.format.size, .pairs = pairs};
    if (need.key_size == sorter->scratch_need.key_size && pairs == sorter->scratch_need.pairs)
        return OVERLAP_SORT_OK;
    if (pairs * need.key_size >= sorter->tuning.radix_bytes)
        TRY(osort_ask_scratch(need.key_size, pairs, &need.whole_bytes));
    if (pairs * need.key_size >= sorter->tuning.split_bytes)
        TRY(osort_ask_scratch(need.key_size, osort_longest_part(pairs), &need.part_bytes));
    sorter->scratch_need = need;
    return OVERLAP_SORT_OK;
}

/* Points the sorter's tags and buffers into `memory`, and sets *bytes to the room that they take.
 */
static int lay_out(Sorter *sorter, char *memory, size_t pairs, int sets, size_t *bytes)
{
    const Job *job = &sorter->job;
    TRY(find_scratch_need(sorter, pairs));
    Cursor cursor = {memory, 0};
    for (int set = 0; set < sets; set++) {
        for (int column = 0; column < job->columns; column++) {
            Buffer *buffer = &sorter->buffers[set][column];
            buffer->unsorted = next_block(&cursor, pairs * job->size[column]);
            Cursor start = cursor;
            buffer->sorted = next_block(&cursor, pairs * job->size[column]);
            if (set == 0 && column == KEYS)
                sorter->part_scratch =
                    share_as_scratch(&cursor, start, sorter->scratch_need.part_bytes);
        }
    }
    sorter->tags = next_tags(&cursor, job->format, pairs);
    Cursor start = cursor;
    sorter->spare_tags = next_tags(&cursor, job->format, pairs);
    sorter->scratch = share_as_scratch(&cursor, start, sorter->scratch_need.whole_bytes);
    sorter->set_count = sets;
    *bytes = cursor.used;
    return OVERLAP_SORT_OK;
}

/* Lowers *pairs to the largest batch that fits `budget`, by bisection, or to 0 if `least` do not
 * fit. Sets *bytes to that batch's size. */
static int fit_within(Sorter *sorter, size_t budget, size_t *pairs, size_t least, int sets,
                      size_t *bytes)
{
    TRY(lay_out(sorter, NULL, *pairs, sets, bytes));
    if (*bytes <= budget) return OVERLAP_SORT_OK;
    size_t fits = least - 1, too_many = *pairs;
    while (too_many - fits > 1) {
        size_t middle = fits + (too_many - fits) / 2;
        TRY(lay_out(sorter, NULL, middle, sets, bytes));
        if (*bytes <= budget)
            fits = middle;
        else
            too_many = middle;
    }
    *pairs = fits < least ? 0 : fits;
    return lay_out(sorter, NULL, *pairs, sets, bytes);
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

static int grow(Sorter *sorter, size_t *pairs, size_t least, int sets)
{
    /* Leave a little, since the driver loads kernels into device memory when they first run. */
    size_t free_bytes, total_bytes;
    TRY(cudaMemGetInfo(&free_bytes, &total_bytes));
    size_t budget = free_bytes + sorter->workspace_bytes;
    budget -= budget / 16;

    /* Another thread or process may take the memory first. Then make do with less. */
    for (int attempt = 0; attempt < 4; attempt++) {
        size_t bytes;
        TRY(fit_within(sorter, budget, pairs, least, sets, &bytes));
        if (*pairs == 0) break;
        if (bytes <= sorter->workspace_bytes) return OVERLAP_SORT_OK;
        int error = replace_workspace(sorter, bytes);
        if (error != cudaErrorMemoryAllocation) return error;
        cudaGetLastError();
        budget = bytes / 2;
    }
    return cudaErrorMemoryAllocation;
}

int osort_reserve(Sorter *sorter, size_t *pairs, size_t least, int sets)
{
    size_t bytes;
    *pairs = smaller(*pairs, sorter->tuning.most_pairs);
    if (*pairs < least) return OVERLAP_SORT_LIMIT_TOO_SMALL;
    TRY(fit_within(sorter, sorter->options.device_limit, pairs, least, sets, &bytes));
    if (*pairs == 0) return OVERLAP_SORT_LIMIT_TOO_SMALL;
    if (bytes > sorter->workspace_bytes) TRY(grow(sorter, pairs, least, sets));
    return lay_out(sorter, sorter->workspace, *pairs, sets, &bytes);
}
