/* The gather and the transposition. */
#include "ch05_overlap_sort/npy/host/moves.h"

#include "ch05_overlap_sort/npy/host/share.h"

#include <string.h>

enum { TILE = 32, LOOK_AHEAD = 32 };

/* A memcpy of a size that the compiler knows is one instruction, and any other is a call. So this
 * copies eight bytes at a time, and then four, two and one. */
static inline void move_item(Items items, size_t to_index, size_t from_index)
{
    char *to = (char *)items.to + to_index * items.size;
    const char *from = (const char *)items.from + from_index * items.size;
    size_t done = 0;
    for (; done + 8 <= items.size; done += 8) memcpy(to + done, from + done, 8);
    if (items.size & 4) memcpy(to + done, from + done, 4);
    done += items.size & 4;
    if (items.size & 2) memcpy(to + done, from + done, 2);
    if (items.size & 1) to[items.size - 1] = from[items.size - 1];
}

typedef struct {
    Items items;
    const int64_t *indices;
    size_t row_length;
} Take;

static void take_range(void *argument, Range range)
{
    const Take take = *(const Take *)argument;
    size_t row_start = range.first - range.first % take.row_length;
    for (size_t i = range.first; i < range.end; i++) {
        if (i == row_start + take.row_length) row_start = i;
        size_t later = row_start + (size_t)take.indices[smaller(i + LOOK_AHEAD, range.end - 1)];
        __builtin_prefetch((const char *)take.items.from + later * take.items.size);
        move_item(take.items, i, row_start + (size_t)take.indices[i]);
    }
}

void take_along_rows(Pool *pool, Items items, const int64_t *indices, size_t row_length)
{
    share_out(pool, take_range, &(Take){items, indices, row_length}, items.count, ITEMS_PER_TASK);
}

typedef struct {
    Items items;
    const size_t *shape;
    size_t dimensions;
} Transposition;

/* The axes between the first and the last, taken as one: turns its C index into its Fortran one. */
static size_t fortran_index(const Transposition *job, size_t c_index)
{
    size_t index = 0;
    for (size_t axis = job->dimensions - 2; axis > 0; axis--) {
        index = index * job->shape[axis] + c_index % job->shape[axis];
        c_index /= job->shape[axis];
    }
    return index;
}

/* The source is contiguous along the first axis, and the result along the last. Going a square
 * tile of those two at a time uses whole cache lines of both. */
static void transpose_range(void *argument, Range firsts)
{
    const Transposition *job = argument;
    const Items items = job->items;
    size_t height = job->shape[0], width = job->shape[job->dimensions - 1];
    size_t middles = items.count / height / width;
    for (size_t middle = 0; middle < middles; middle++) {
        size_t from_middle = fortran_index(job, middle);
        for (size_t tile = 0; tile < width; tile += TILE)
            for (size_t first = firsts.first; first < firsts.end; first++)
                for (size_t last = tile; last < smaller(tile + TILE, width); last++)
                    move_item(items, (first * middles + middle) * width + last,
                              (last * middles + from_middle) * height + first);
    }
}

void to_c_order(Pool *pool, Items items, const size_t *shape, size_t dimensions)
{
    share_out(pool, transpose_range, &(Transposition){items, shape, dimensions}, shape[0], TILE);
}
