#include "cusim/runtime/streams/footprint.h"

#include <stdlib.h>
#include <string.h>

typedef struct Pattern {
    size_t first_word, words, users;
    size_t chunks; /* how many of the words have a bit set */
    uint64_t bits[];
} Pattern;

enum { RECENT = 16, KEPT_BYTES = 16 << 20 };

static LIST(Region *) enlisted;
static Pattern *recent[RECENT]; /* a kernel in a loop has the same pattern each time */
static size_t pattern_bytes;

Use *footprint_range(Op *op, Region *region, size_t from, size_t to, bool writes)
{
    Use *use = zeroed(sizeof *use);
    *use = (Use){op, region, writes, from, to, .next = op->uses};
    if (region && writes) region->shadow.version++;
    return op->uses = use;
}

void footprint_enlist(Region *region, bool writes, const void *call)
{
    if (!region->shadow.in_footprint) APPEND(enlisted, region);
    region->shadow.in_footprint = true;
    TouchedBytes *touched = &region->shadow.touched[writes];
    if (!touched->bits) touched->bits = zeroed(words_for(region->size) * sizeof(uint64_t));
    if (!touched->call) touched->call = call;
}

void footprint_add(Region *region, size_t from, size_t to, bool writes, const void *call)
{
    footprint_enlist(region, writes, call);
    TouchedBytes *touched = &region->shadow.touched[writes];
    bits_set(touched->bits, from, to, true);
    if (touched->end_word == 0 || from / 64 < touched->first_word) touched->first_word = from / 64;
    touched->end_word = MAX(touched->end_word, words_for(to));
}

static void pattern_release(Pattern *pattern)
{
    if (!pattern || --pattern->users > 0) return;
    pattern_bytes -= pattern->words * sizeof(uint64_t);
    free(pattern);
}

static Pattern *pattern_of(const TouchedBytes *touched)
{
    static size_t oldest;
    const uint64_t *bits = touched->bits + touched->first_word;
    size_t words = touched->end_word - touched->first_word, bytes = words * sizeof *bits;
    for (int i = 0; i < RECENT; i++) {
        Pattern *same = recent[i];
        if (!same || same->first_word != touched->first_word || same->words != words ||
            memcmp(same->bits, bits, bytes) != 0)
            continue;
        same->users++;
        return same;
    }
    Pattern *pattern = zeroed(sizeof *pattern + bytes);
    *pattern = (Pattern){touched->first_word, words, .users = 2};
    memcpy(pattern->bits, bits, bytes);
    for (size_t word = 0; word < words; word++) pattern->chunks += bits[word] != 0;
    pattern_bytes += bytes;
    pattern_release(recent[oldest % RECENT]);
    return recent[oldest++ % RECENT] = pattern;
}

static void gather(Op *op, Region *region, bool writes)
{
    TouchedBytes *touched = &region->shadow.touched[writes];
    uint64_t *bits = touched->bits;
    if (touched->end_word > 0) {
        size_t from = bits_find(bits, touched->first_word * 64, region->size, true);
        size_t to = touched->end_word * 64 - (size_t)__builtin_clzll(bits[touched->end_word - 1]);
        Use *use = footprint_range(op, region, from, to, writes);
        if (bits_find(bits, from, to, false) < to) use->pattern = pattern_of(touched);
        if (op->facts.kind == CUSIM_KERNEL) use->call = touched->call;
        bits_set(bits, from, to, false);
    }
    *touched = (TouchedBytes){.bits = bits};
}

void footprint_gather(Op *op)
{
    for (size_t i = enlisted.count; i-- > 0;) {
        gather(op, enlisted.items[i], true);
        gather(op, enlisted.items[i], false);
        enlisted.items[i]->shadow.in_footprint = false;
        enlisted.items[i]->shadow.stride_count = 0;
    }
    enlisted.count = 0;
}

static uint64_t use_word(const Use *use, size_t word)
{
    uint64_t mask = word_mask(word, use->from, use->to);
    return mask && use->pattern ? use->pattern->bits[word - use->pattern->first_word] : mask;
}

size_t use_meets(const Use *use, const Use *other, size_t from, size_t to)
{
    if (!other) other = use;
    size_t start = MAX(from, MAX(use->from, other->from)), end = MIN(to, MIN(use->to, other->to));
    for (size_t word = start / 64; start < end && word < words_for(end); word++) {
        uint64_t both = use_word(use, word) & use_word(other, word) & word_mask(word, start, end);
        if (both) return word * 64 + (size_t)__builtin_ctzll(both);
    }
    return to;
}

bool use_covers(const Use *use, const Use *other, size_t from, size_t to)
{
    size_t start = MAX(from, other->from), end = MIN(to, other->to);
    if (use->from > start || use->to < end) return false;
    if (!use->pattern || use->pattern == other->pattern) return true;
    for (size_t word = start / 64; word < words_for(end); word++)
        if (use_word(other, word) & ~use_word(use, word) & word_mask(word, start, end))
            return false;
    return true;
}

size_t use_chunks(const Use *use)
{
    return use->pattern ? use->pattern->chunks : words_for(use->to) - use->from / 64;
}

size_t use_next_gap(const Use *use, size_t from)
{
    if (!use->pattern) return use->to;
    size_t origin = use->pattern->first_word * 64;
    return origin + bits_find(use->pattern->bits, from - origin, use->to - origin, false);
}

bool use_has_undefined_bytes(const Use *use)
{
    const uint64_t *defined = use->region ? use->region->defined : NULL;
    return defined && bits_find(defined, use->from, use->to, false) < use->to;
}

Use use_keep(const Use *use)
{
    if (use->pattern) use->pattern->users++;
    return (Use){.region = use->region,
                 .writes = use->writes,
                 .from = use->from,
                 .to = use->to,
                 .pattern = use->pattern,
                 .call = use->call};
}

void use_drop(Use *kept)
{
    pattern_release(kept->pattern);
    kept->pattern = NULL;
}

void footprint_repeat(Op *op, const Use *kept)
{
    Use *use = zeroed(sizeof *use);
    *use = use_keep(kept);
    use->op = op;
    use->next = op->uses;
    op->uses = use;
}

void use_retire(Use *use)
{
    if (pattern_bytes > KEPT_BYTES) use_drop(use);
}
