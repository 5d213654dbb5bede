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

#define LIKELY(condition) __builtin_expect(!!(condition), true)
#define UNLIKELY(condition) __builtin_expect(!!(condition), false)

/* The site of this call, if the address lies in the memory that it has at hand. */
ALWAYS_INLINE Site *site_at_hand(const char *address, const void *call)
{
    Site *site = site_slot(call);
    return LIKELY(site->call == call && (uintptr_t)address - site->start < site->quick_end) ? site
                                                                                            : NULL;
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

/* The commonest access of all: a read of a cell that has a witness (history.h). That one has passed
 * every check, and would have been wiped out by a write since. So this one passes them too. */
ALWAYS_INLINE bool reread_quickly(Site *site, const char *address, size_t bytes)
{
    const History *history = site->history;
    if (history->reread_bytes != bytes) return false;
    Record entry = history->records[READS][((uintptr_t)address - site->start) / bytes];
    if (!is_witness(entry, site->checks == SHARED_MEMORY)) return false;
    site->last_reader = moment.me;
    site->last_address = address;
    site->quick_count++;
    return true;
}

ALWAYS_INLINE bool all_plainly_ordered(const History *history, unsigned kinds, size_t cell,
                                       bool shared)
{
    EACH_BIT(kind, kinds)
    {
        if (!plainly_ordered(history->records[kind][cell], shared)) return false;
    }
    return true;
}

ALWAYS_INLINE bool check_cell_quickly(Site *site, const char *address, size_t cell, Kind kind,
                                      bool shared)
{
    History *history = site->history;
    Record *const *records = history->records;
    /* The two usual kinds come before the loop, which then nearly always has nothing to do. */
    unsigned rivals = conflicting_kinds(kind) & history->kinds, usual = ONLY(WRITES) | ONLY(READS);
    Record written = is_among(WRITES, rivals) ? records[WRITES][cell] : 0;
    Record read = is_among(READS, rivals) ? records[READS][cell] : 0;
    if (UNLIKELY(!plainly_ordered(written, shared) || !plainly_ordered(read, shared))) return false;
    if (UNLIKELY(rivals & ~usual) && !all_plainly_ordered(history, rivals & ~usual, cell, shared))
        return false;

    if (kind == READS && UNLIKELY(written >= ordered_before(shared)))
        history_forbid_rereads(history);
    if (kind == WRITES) {
        if (read >= ordered_before(shared)) records[READS][cell] = 0;
        records[WRITES][cell] = moment.me | (Record)(site - sites);
        return true;
    }
    /* Shared memory that this block has not written is garbage. */
    if (shared && UNLIKELY(written < moment.block_start)) return false;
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
    if (LIKELY(history->cell_bytes == bytes))
        return check_cell_quickly(site, address, offset / bytes, kind, shared);
    if (bytes <= 4 || history->cell_bytes != 4) return false;
    for (size_t cell = offset / 4; cell < (offset + bytes) / 4; cell++) /* a float4 among floats */
        if (!check_cell_quickly(site, address, cell, kind, shared)) return false;
    return true;
}

/* An access's bytes, in a region's arrays of a bit for each byte. */
typedef struct {
    size_t word;
    uint64_t mask;
} Bits;

ALWAYS_INLINE Bits bits_of(size_t offset, size_t bytes)
{
    return (Bits){offset / 64, ((1ULL << bytes) - 1) << offset % 64};
}

ALWAYS_INLINE bool any_set(const uint64_t *array, Bits bits)
{
    return array && (array[bits.word] & bits.mask);
}

ALWAYS_INLINE void add_to_footprint(Site *site, Bits bits, bool writes)
{
    Region *region = site->region;
    TouchedBytes *touched = &region->shadow.touched[writes];
    uint64_t *defined = region->defined, *word = &touched->bits[bits.word];
    if (UNLIKELY(*word == 0)) {
        if (bits.word < touched->first_word || touched->end_word == 0)
            touched->first_word = bits.word;
        if (bits.word >= touched->end_word) touched->end_word = bits.word + 1;
    }
    *word |= bits.mask;
    if (writes && defined) defined[bits.word] |= bits.mask;
    site->quick_count++;
}

/* For a site whose region has strides in place of a history. */
ALWAYS_INLINE bool check_stride_quickly(Site *site, const char *address, size_t bytes, bool writes)
{
    const Region *region = site->region;
    size_t offset = (uintptr_t)address - site->start;
    Bits bits = bits_of(offset, bytes);
    if (UNLIKELY(offset % bytes || any_set(region->shadow.touched[true].bits, bits))) return false;
    if (writes ? open_store.bytes > 0 : region->defined && !any_set(region->defined, bits))
        return false;
    if (any_set(region->shadow.touched[false].bits, bits) &&
        !(writes && has_just_read(&sites[site->stride.reader], site, offset, bytes)))
        return false;
    if (UNLIKELY(!stride_extend(&site->stride, offset))) return false;
    add_to_footprint(site, bits, writes);
    return true;
}

ALWAYS_INLINE bool check_global_quickly(Site *site, const char *address, size_t bytes, Kind kind)
{
    const uint64_t *defined = site->region->defined;
    Bits bits = bits_of((uintptr_t)address - site->start, bytes);
    if (site->checks == WITH_STRIDES || (kind != WRITES && defined && !any_set(defined, bits)))
        return false;
    if (site->checks == WITH_HISTORY && !check_races_quickly(site, address, bytes, kind, false))
        return false;
    add_to_footprint(site, bits, !is_among(kind, ALL_READS));
    return true;
}

/* `bytes` is a power of two, up to 16. */
ALWAYS_INLINE bool check_quickly(Site *site, const char *address, size_t bytes, Kind kind)
{
    if (((uintptr_t)address - site->start) % bytes) return false;
    if (site->checks == SHARED_MEMORY) return check_races_quickly(site, address, bytes, kind, true);
    if (site->checks != BOUNDS_ONLY) return check_global_quickly(site, address, bytes, kind);
    current.accesses--;
    return true;
}

#endif
