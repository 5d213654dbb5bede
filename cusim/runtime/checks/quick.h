/* A short cut through the checks of access.h, for the accesses that plainly pass them all.
 *
 * A simulated kernel spends most of its time here, so this is inlined into each hook, where the
 * size and the kind are constants. It never reports. When in doubt it returns false, and the access
 * goes the long way. tests/sim/races/ holds both ways to the same verdicts. */
#ifndef CUSIM_CHECKS_QUICK_H
#define CUSIM_CHECKS_QUICK_H

#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/history.h"
#include "cusim/runtime/checks/race_report.h"
#include "cusim/runtime/checks/strides.h"

/* The site of this call, if the address lies in the memory that it has at hand. */
ALWAYS_INLINE Site *site_at_hand(const char *address, const void *call)
{
    Site *site = site_slot(call);
    return site->call == call && (uintptr_t)address - site->start < site->quick_end ? site : NULL;
}

/* The usual cases of history_add(). Fails where the entry is a set, or must become one. */
ALWAYS_INLINE bool add_quickly(Record *entry, Site *site, const char *address, bool shared)
{
    if (is_witness(*entry, shared)) {
        site->last_reader = moment.me;
        site->last_address = address;
        return true;
    }
    if ((*entry & IS_SET) || !plainly_ordered(*entry, shared)) return false;
    *entry = moment.me | (Record)(site - sites);
    return true;
}

/* The commonest access of all: a read of shared memory that was written before the last barrier. */
ALWAYS_INLINE bool read_shared_quickly(Site *site, const char *address, size_t bytes)
{
    const History *history = site->history;
    size_t offset = (uintptr_t)address - site->start, cell = offset / bytes;
    if (history->kinds != (ONLY(READS) | ONLY(WRITES)) || history->cell_bytes != bytes ||
        offset % bytes)
        return false;
    Record written = history->records[WRITES][cell];
    return written >= moment.block_start && written < moment.block_barrier &&
           add_quickly(&history->records[READS][cell], site, address, true);
}

ALWAYS_INLINE bool check_cell_quickly(Site *site, const char *address, size_t cell, Kind kind,
                                      bool shared)
{
    const History *history = site->history;
    Record *const *records = history->records;
    EACH_BIT(other, conflicting_kinds(kind) & history->kinds)
    {
        if (!plainly_ordered(records[other][cell], shared)) return false;
    }
    if (kind == WRITES) {
        records[WRITES][cell] = moment.me | (Record)(site - sites);
        return true;
    }
    /* Shared memory that this block has not written is garbage. */
    if (shared && (!is_among(WRITES, history->kinds) || records[WRITES][cell] < moment.block_start))
        return false;
    if (is_among(kind, ALL_ATOMICS) && is_among(UNSEEN_ATOMICS, history->kinds) &&
        records[UNSEEN_ATOMICS][cell] >= ordered_before(shared) &&
        !add_quickly(&records[UNSEEN_ATOMICS][cell], site, address, shared))
        return false;
    return add_quickly(&records[kind][cell], site, address, shared);
}

/* If this fails halfway, the cells that it has done come to no harm by being done again. */
ALWAYS_INLINE bool check_races_quickly(Site *site, const char *address, size_t bytes, Kind kind,
                                       bool shared)
{
    const History *history = site->history;
    size_t offset = (uintptr_t)address - site->start;
    if (!is_among(kind, history->kinds) || (!is_among(kind, ALL_READS) && open_store.bytes > 0))
        return false;
    if (history->cell_bytes == bytes)
        return check_cell_quickly(site, address, offset / bytes, kind, shared);
    if (bytes <= 4 || history->cell_bytes != 4) return false;
    for (size_t cell = offset / 4; cell < (offset + bytes) / 4; cell++) /* a float4 among floats */
        if (!check_cell_quickly(site, address, cell, kind, shared)) return false;
    return true;
}

/* `word` and `mask` pick the access's bytes in a region's arrays of a bit for each byte. */
ALWAYS_INLINE bool is_untouched(const Shadow *shadow, size_t word, uint64_t mask)
{
    const uint64_t *read = shadow->touched[false].bits, *written = shadow->touched[true].bits;
    return !(read && (read[word] & mask)) && !(written && (written[word] & mask));
}

ALWAYS_INLINE bool check_global_quickly(Site *site, const char *address, size_t bytes, Kind kind)
{
    Region *region = site->region;
    bool writes = !is_among(kind, ALL_READS);
    size_t offset = (uintptr_t)address - site->start, word = offset / 64;
    uint64_t mask = ((1ULL << bytes) - 1) << offset % 64;
    if (kind != WRITES && region->defined && !(region->defined[word] & mask)) return false;
    if (site->checks == WITH_HISTORY && !check_races_quickly(site, address, bytes, kind, false))
        return false;
    if (site->checks == WITH_STRIDES &&
        (kind > READS || (writes && open_store.bytes > 0) ||
         !is_untouched(&region->shadow, word, mask) || !stride_extend(&site->stride, offset)))
        return false;

    TouchedBytes *touched = &region->shadow.touched[writes];
    if (word < touched->first_word || touched->end_word == 0) touched->first_word = word;
    if (word >= touched->end_word) touched->end_word = word + 1;
    touched->bits[word] |= mask;
    if (writes && region->defined) region->defined[word] |= mask;
    current.effort.accesses++;
    current.bytes[writes] += bytes;
    return true;
}

/* `bytes` is a power of two, up to 16. */
ALWAYS_INLINE bool check_quickly(Site *site, const char *address, size_t bytes, Kind kind)
{
    if (((uintptr_t)address - site->start) % bytes) return false;
    if (site->checks == SHARED_MEMORY) return check_races_quickly(site, address, bytes, kind, true);
    if (site->checks != BOUNDS_ONLY) return check_global_quickly(site, address, bytes, kind);
    current.unchecked_accesses++;
    return true;
}

#endif
