/* Thrust's radix sort goes over its data once for each byte of the keys. Two things make that
 * quick:
 *
 *   - A long row is first dealt into buckets by the leading bits of its codes. Each bucket is then
 *     a sort of its own, which fits in the cache, and which any thread can take.
 *   - Thrust gets only a bucket's next leading bits, enough to tell nearly all its codes apart.
 *     The few that tie in those are sorted afterwards. */
#include "ch05_overlap_sort/npy/host/sort.h"

#include "ch05_overlap_sort/npy/host/radix.h"
#include "ch05_overlap_sort/npy/host/share.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_BITS = 8,
    BUCKETS = 1 << BUCKET_BITS,
    FEW_TAGS = 48,         /* are in order before a radix sort has cleared its tables */
    CACHED_TAGS = 1 << 16, /* fit a core's cache, with the radix sort's copy of them */
};

/* Tags to be sorted, and where they must end up: `home` is either `tags` or `spare`. */
typedef struct {
    HostTags tags, spare, home;
    atomic_bool *failed;
} Sort;

typedef struct {
    Sort sort;
    size_t starts[BUCKETS + 1];
} Deal;

static void insertion_sort(uint64_t *codes, int64_t *indices, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t code = codes[i];
        int64_t index = indices[i];
        size_t gap = i;
        for (; gap > 0 && codes[gap - 1] > code; gap--) {
            codes[gap] = codes[gap - 1];
            indices[gap] = indices[gap - 1];
        }
        codes[gap] = code;
        indices[gap] = index;
    }
}

static bool is_sorted(const uint64_t *codes, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (codes[i - 1] > codes[i]) return false;
    return true;
}

/* Splits the span from the lowest code to the highest evenly, into at most 2^bits parts. */
typedef struct {
    uint64_t lowest;
    unsigned shift;
} Scale;

static Scale scale_for(const uint64_t *codes, size_t count, unsigned bits)
{
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = codes[i] < lowest ? codes[i] : lowest;
        highest = codes[i] > highest ? codes[i] : highest;
    }
    unsigned shift = 0;
    while ((highest - lowest) >> shift >> bits) shift++;
    return (Scale){lowest, shift};
}

static uint32_t leading_bits(uint64_t code, Scale scale)
{
    return (uint32_t)((code - scale.lowest) >> scale.shift);
}

static void permute(uint64_t *items, const uint32_t *order, uint64_t *copy, size_t count)
{
    memcpy(copy, items, count * sizeof *items);
    for (size_t i = 0; i < count; i++) items[i] = copy[order[i]];
}

/* Sorts up to CACHED_TAGS in place. Returns false if memory ran out. */
static bool sort_short(uint64_t *codes, int64_t *indices, size_t count)
{
    if (count <= FEW_TAGS) {
        insertion_sort(codes, indices, count);
        return true;
    }
    if (is_sorted(codes, count)) return true;
    uint64_t *copy = malloc(count * (sizeof *copy + 2 * sizeof(uint32_t)));
    if (!copy) return false;
    uint32_t *leads = (uint32_t *)(copy + count), *order = leads + count;
    Scale scale = scale_for(codes, count, count < 256 ? 16 : 24);
    for (uint32_t i = 0; i < count; i++) {
        leads[i] = leading_bits(codes[i], scale);
        order[i] = i;
    }
    bool done = radix_sort(leads, order, count);
    permute(codes, order, copy, count);
    permute((uint64_t *)indices, order, copy, count);
    for (size_t first = 0, end = 1; done && scale.shift > 0 && first < count; first = end++) {
        while (end < count && leads[end] == leads[first]) end++;
        if (end - first > 1) done = sort_short(codes + first, indices + first, end - first);
    }
    free(copy);
    return done;
}

/* Moves the tags to the spare array, bucket after bucket, each bucket in its first order. */
static Deal deal_tags(Sort sort, Range range)
{
    const uint64_t *codes = sort.tags.codes;
    Scale scale = scale_for(codes + range.first, length_of(range), BUCKET_BITS);
    Deal deal = {{sort.spare, sort.tags, sort.home, sort.failed}, {range.first}};
    size_t next[BUCKETS];
    for (size_t i = range.first; i < range.end; i++)
        deal.starts[1 + leading_bits(codes[i], scale)]++;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        next[bucket] = deal.starts[bucket];
        deal.starts[bucket + 1] += deal.starts[bucket];
    }
    for (size_t i = range.first; i < range.end; i++) {
        size_t to = next[leading_bits(codes[i], scale)]++;
        sort.spare.codes[to] = codes[i];
        sort.spare.indices[to] = sort.tags.indices[i];
    }
    return deal;
}

static void sort_buckets(void *argument, Range buckets);

/* `pool` is NULL inside a task, since only a pool's owner may add to it. */
static void sort_range(Pool *pool, Sort sort, Range range)
{
    size_t count = length_of(range);
    uint64_t *codes = sort.tags.codes + range.first;
    int64_t *indices = sort.tags.indices + range.first;
    if (count <= CACHED_TAGS) {
        if (!sort_short(codes, indices, count)) *sort.failed = true;
    } else if (!is_sorted(codes, count)) { /* equal codes, which no deal could part, are sorted */
        Deal deal = deal_tags(sort, range);
        if (pool)
            share_out(pool, sort_buckets, &deal, BUCKETS, 1);
        else
            sort_buckets(&deal, (Range){0, BUCKETS});
        return;
    }
    if (sort.tags.indices != sort.home.indices)
        memcpy(sort.home.indices + range.first, indices, count * sizeof *indices);
}

static void sort_buckets(void *argument, Range buckets)
{
    const Deal *deal = argument;
    for (size_t i = buckets.first; i < buckets.end; i++)
        sort_range(NULL, deal->sort, (Range){deal->starts[i], deal->starts[i + 1]});
}

/* Labels, and keys of 8 or 16 bits, have so few values that counting them says where each index
 * belongs. Returns false, having done nothing, if this row's have too many. */
static bool counting_sort(const uint64_t *codes, int64_t *indices, size_t count)
{
    if (count <= CACHED_TAGS) return false;
    Scale scale = scale_for(codes, count, 16);
    size_t *next = scale.shift == 0 ? calloc((1 << 16) + 1, sizeof *next) : NULL;
    if (!next) return false;
    for (size_t i = 0; i < count; i++) next[1 + leading_bits(codes[i], scale)]++;
    for (size_t value = 1; value < 1 << 16; value++) next[value] += next[value - 1];
    for (size_t i = 0; i < count; i++) indices[next[leading_bits(codes[i], scale)]++] = (int64_t)i;
    free(next);
    return true;
}

static void sort_row(Pool *pool, Sort sort, size_t row, size_t length)
{
    size_t first = row * length;
    if (!counting_sort(sort.tags.codes + first, sort.tags.indices + first, length))
        sort_range(pool, sort, (Range){first, first + length});
}

typedef struct {
    Sort sort;
    size_t row_length;
} Rows;

static void sort_rows(void *argument, Range range)
{
    const Rows *rows = argument;
    for (size_t row = range.first; row < range.end; row++)
        sort_row(NULL, rows->sort, row, rows->row_length);
}

bool sort_on_host(Pool *pool, HostTags tags, HostTags spare, size_t rows, size_t row_length)
{
    atomic_bool failed = false;
    Sort sort = {tags, spare, tags, &failed};
    if (rows >= pool->threads)
        share_out(pool, sort_rows, &(Rows){sort, row_length}, rows,
                  divide_up(ITEMS_PER_TASK, row_length));
    else
        for (size_t row = 0; row < rows; row++) sort_row(pool, sort, row, row_length);
    return !failed;
}
