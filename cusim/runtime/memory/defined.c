#include "cusim/runtime/memory/defined.h"

#include "cusim/runtime/base/bits.h"
#include "cusim/runtime/base/errors.h"
#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/memory/region_report.h"

#include <string.h>

typedef struct {
    const char *from, *to;
    const Region *region; /* where the undefined bytes came from */
    const Place *copied;  /* NULL for managed memory, which is poisoned where it is */
} Poisoned;

enum { MOST_POISONED = 256 };

static Poisoned poisoned[MOST_POISONED];
static size_t poisoned_count;

static void fill_with_poison(char *start, size_t bytes)
{
    const uint32_t word = POISON;
    char *next = start, *end = start + bytes;
    while (next < end) {
        size_t skip = (uintptr_t)next % sizeof word;
        if (skip == 0 && end - next >= 4) {
            memcpy(next, &word, sizeof word);
            next += sizeof word;
        } else {
            *next++ = ((const char *)&word)[skip];
        }
    }
}

static void remember_poison(Poisoned range)
{
    poisoned[poisoned_count++ % MOST_POISONED] = range;
    __atomic_store_n(&host_memory.has_poison, true, __ATOMIC_RELAXED);
}

/* Eight bytes, because the host's own data matches four of them by chance now and then. */
static bool managed_word_is_poison(const char *address)
{
    uint32_t halves[2];
    memcpy(halves, address - (uintptr_t)address % 8, sizeof halves);
    return halves[0] == POISON && halves[1] == POISON;
}

void defined_start(Region *region)
{
    region->defined = zeroed(words_for(region->size) * sizeof(uint64_t));
    if (region->space != MANAGED) return;
    fill_with_poison(region->start, (region->size + 7) / 8 * 8);
    remember_poison((Poisoned){region->start, region->start + region->size, region, NULL});
}

void defined_set(Region *region, size_t from, size_t to)
{
    if (region && region->defined) bits_set(region->defined, from, to, true);
}

void defined_copy(Region *to_region, char *to, const Region *from_region, const char *from,
                  size_t bytes)
{
    size_t to_offset = to_region ? (size_t)(to - to_region->start) : 0;
    defined_set(to_region, to_offset, to_offset + bytes);
    if (!from_region || !from_region->defined || from_region->space == MANAGED) return;

    size_t start = (size_t)(from - from_region->start), end = start + bytes;
    Poisoned range = {NULL, NULL, from_region, NULL};
    for (size_t hole = start, hole_end;
         (hole = bits_find(from_region->defined, hole, end, false)) < end; hole = hole_end) {
        hole_end = bits_find(from_region->defined, hole, end, true);
        if (to_region && to_region->defined)
            bits_set(to_region->defined, to_offset + hole - start, to_offset + hole_end - start,
                     false);
        if (to_region && !host_may_touch(to_region)) continue;
        fill_with_poison(to + (hole - start), hole_end - hole);
        if (!range.from) range.from = to + (hole - start);
        range.to = to + (hole_end - start);
    }
    if (!range.from) return;
    range.copied = call_place();
    remember_poison(range);
}

bool is_undefined(Region *region, size_t from, size_t to)
{
    if (!region->defined || bits_find(region->defined, from, to, true) < to) return false;
    if (region->space != MANAGED) return true;

    /* The host's writes leave no bits, but they do replace the poison. */
    for (size_t at = from / 64 * 64; at < MIN(words_for(to) * 64, region->size); at += 8)
        if (!managed_word_is_poison(region->start + at))
            bits_set(region->defined, at, at + 8, true);
    return bits_find(region->defined, from, to, true) == to;
}

void defined_check_host(const char *address, size_t bytes, bool writes)
{
    if (writes || bytes < 4) return;
    LOCKED;
    for (size_t age = 1; age <= MIN(poisoned_count, MOST_POISONED); age++) {
        const Poisoned *range = &poisoned[(poisoned_count - age) % MOST_POISONED];
        if (address < range->from || address + 4 > range->to) continue;
        if (!range->copied && !managed_word_is_poison(address)) continue;

        Report *use = report("uninitialized", place_here(),
                             "the host reads a value that nothing wrote, from %s",
                             region_describe(range->region));
        if (range->copied) report_note(use, range->copied, "this copy brought it to the host");
        region_note(use, range->region);
        report_fix(use,
                   "write every element that is read later: do the threads cover the whole array?");
        report_error(use);
    }
}
