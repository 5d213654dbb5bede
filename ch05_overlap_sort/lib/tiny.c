/* A radix sort on the calling thread. Here a tag is one word: 32 bits of a key's code above the
 * key's index. Codes of 64 bits take two rounds, the low half first. */
#include "tiny.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_TAGS = 48, DIGITS = 4, DIGIT_VALUES = 256 };

static void insertion_sort(uint64_t *tags, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t tag = tags[i];
        size_t gap = i;
        for (; gap > 0 && tags[gap - 1] >> 32 > tag >> 32; gap--) tags[gap] = tags[gap - 1];
        tags[gap] = tag;
    }
}

/* Each pass deals the tags out, in order, by one byte of the code. The fourth ends in `tags`. */
static void radix_sort(uint64_t *tags, uint64_t *spare, size_t count)
{
    uint32_t next[DIGITS][DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t code = (uint32_t)(tags[i] >> 32);
        next[0][code & 255]++, next[1][code >> 8 & 255]++;
        next[2][code >> 16 & 255]++, next[3][code >> 24]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
        for (uint32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            uint32_t how_many = next[digit][value];
            next[digit][value] = start;
            start += how_many;
        }
        const uint64_t *from = digit % 2 ? spare : tags;
        uint64_t *to = digit % 2 ? tags : spare;
        for (size_t i = 0; i < count; i++) {
            uint64_t tag = from[i];
            to[next[digit][tag >> (32 + 8 * digit) & 255]++] = tag;
        }
    }
}

/* Inlined with a constant size, its memcpy is a single move. */
static inline void gather(char *to, const char *from, size_t size, const uint64_t *tags,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) memcpy(to + i * size, from + (uint32_t)tags[i] * size, size);
}

int osort_tiny(const Job *job, size_t count)
{
    uint64_t *tags = malloc(count * (2 * sizeof *tags + job->pair_size));
    if (!tags) return OVERLAP_SORT_NO_HOST_MEMORY;
    const KeyFormat format = job->format;
    const char *keys = job->from[KEYS].data;
    for (size_t i = 0; i < count; i++) tags[i] = i;
    for (size_t shift = 0; shift < 8 * format.size; shift += 32) {
        for (size_t i = 0; i < count; i++) {
            uint32_t index = (uint32_t)tags[i];
            tags[i] = code_at(keys, index, format) >> shift << 32 | index;
        }
        if (count <= FEW_TAGS)
            insertion_sort(tags, count);
        else
            radix_sort(tags, tags + count, count);
    }

    char *copy = (char *)(tags + 2 * count); /* since the sort may be in place */
    for (int column = 0; column < job->columns; column++) {
        size_t size = job->size[column];
        memcpy(copy, job->from[column].data, count * size);
        switch (size) {
        case 4: gather(job->to[column].data, copy, 4, tags, count); break;
        case 8: gather(job->to[column].data, copy, 8, tags, count); break;
        default: gather(job->to[column].data, copy, size, tags, count);
        }
    }
    free(tags);
    return OVERLAP_SORT_OK;
}
