/* Reads keys of any width and byte order. */
#include "ch05_overlap_sort/npy/host/tags.h"

#include "ch05_overlap_sort/npy/host/share.h"

typedef struct {
    uint64_t *codes;
    const void *keys;
    KeyType type;
} Coding;

static uint64_t load(const void *keys, size_t size, size_t i)
{
    switch (size) {
    case 1: return ((const uint8_t *)keys)[i];
    case 2: return ((const uint16_t *)keys)[i];
    case 4: return ((const uint32_t *)keys)[i];
    default: return ((const uint64_t *)keys)[i];
    }
}

static void code_range(void *argument, Range range)
{
    const Coding coding = *(const Coding *)argument;
    size_t size = coding.type.format.size;
    for (size_t i = range.first; i < range.end; i++) {
        uint64_t bits = load(coding.keys, size, i);
        if (coding.type.big_endian) bits = __builtin_bswap64(bits) >> (64 - 8 * size);
        /* NaT's code is 0. Taking 1 from every code wraps that one round to the top. */
        coding.codes[i] = key_code(bits, coding.type.format) - coding.type.is_time;
    }
}

void make_codes(Pool *pool, uint64_t *codes, const void *keys, KeyType type, size_t count)
{
    share_out(pool, code_range, &(Coding){codes, keys, type}, count, ITEMS_PER_TASK);
}

typedef struct {
    int64_t *indices;
    size_t row_length;
} Numbering;

static void number_range(void *argument, Range range)
{
    const Numbering numbering = *(const Numbering *)argument;
    size_t index = range.first % numbering.row_length;
    for (size_t i = range.first; i < range.end; i++) {
        numbering.indices[i] = (int64_t)index;
        if (++index == numbering.row_length) index = 0;
    }
}

void make_indices(Pool *pool, int64_t *indices, size_t count, size_t row_length)
{
    share_out(pool, number_range, &(Numbering){indices, row_length}, count, ITEMS_PER_TASK);
}
