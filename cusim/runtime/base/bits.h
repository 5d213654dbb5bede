/* Sets of bytes, kept as one bit for each byte. */
#ifndef CUSIM_BASE_BITS_H
#define CUSIM_BASE_BITS_H

#include "cusim/runtime/base/base.h"

#include <string.h>

static inline size_t words_for(size_t bits)
{
    return (bits + 63) / 64;
}

/* The bits of word number `word` that lie in the range from `from` up to `to`. */
static inline uint64_t word_mask(size_t word, size_t from, size_t to)
{
    size_t first = MAX(from, word * 64), end = MIN(to, word * 64 + 64);
    return first < end ? ~0ULL >> (64 - (end - first)) % 64 << first % 64 : 0;
}

static inline void bits_set(uint64_t *bits, size_t from, size_t to, bool value)
{
    for (size_t word = from / 64; word < words_for(to); word++) {
        uint64_t mask = word_mask(word, from, to);
        bits[word] = value ? bits[word] | mask : bits[word] & ~mask;
        if (word + 2 < to / 64) { /* all the whole words that follow, at once */
            memset(bits + word + 1, value ? 0xff : 0, (to / 64 - word - 1) * sizeof *bits);
            word = to / 64 - 1;
        }
    }
}

/* The first bit in the range that has this value, or `to` if there is none. */
static inline size_t bits_find(const uint64_t *bits, size_t from, size_t to, bool value)
{
    for (size_t word = from / 64; word < words_for(to); word++) {
        uint64_t found = value ? bits[word] : ~bits[word];
        if (found && (found &= word_mask(word, from, to)))
            return word * 64 + (size_t)__builtin_ctzll(found);
    }
    return to;
}

#endif
