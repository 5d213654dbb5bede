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
    return LIKELY(site->call == call && (uintptr_t)address - site->start < site->quick_end) ? site
                                                                                            : NULL;
}

/* The usual cases of history_add(). Fails where the entry is a set, or must become one. */
ALWAYS_INLINE bool add_quickly(Record *entry, Site *site, bool shared)
{
    if (is_witness(*entry, shared)) return true;
    if ((*entry & IS_SET) || !plainly_ordered(*entry, shared)) return false;
    *entry = site->history->latest_entry = moment.me | (Record)(site - sites);
    return true;
}

/* The commonest access of all: a read of a cell that has a witness (history.h). That one has passed
 * every check, and would have been wiped out by a write since. So this one passes them too. */
ALWAYS_INLINE bool reread_quickly(Site *site, const char *address, size_t bytes, bool shared)
{
    const History *history = site->history;
    if (history->reread_bytes != bytes) return false;
    Record entry = history->records[READS][((uintptr_t)address - site->start) / bytes];
    if (!is_witness(entry, shared)) return false;
    site_note_access(site, address, moment.me);
    site->quick_count += !shared;
    return true;
}

/* For a site whose read has just passed that. The two stretches of time that hold witnesses are one
 * while its block has not paused, or has made no record here. */
ALWAYS_INLINE void open_for_rereads(Window *window, Site *site, size_t bytes, bool shared)
{
    if (!window_enlist(window, site, bytes)) return;
    bool is_one_stretch = !shared && (moment.threads_calm_since == moment.turn ||
                                      site->history->latest_entry < moment.turn);
    window->start = site->start;
    window->end = site->quick_end;
    window->reads = site->history->records[READS];
    window->calm_since = is_one_stretch ? moment.blocks_calm_since : moment.threads_calm_since;
    window->last_address = site->last_address;
}

ALWAYS_INLINE bool is_last_access(const Site *site, const char *address)
{
    return site->last_thread == moment.me && site->last_address == address;
}

/* An access that its site has just made, as in a loop of `sum[i] += ...`, tells nothing new: no
 * other thread has run since. But a store that repeats another thread's must keep its value. */
ALWAYS_INLINE bool is_repeat(const Site *site, const char *address, size_t bytes)
{
    if (site->checks == WITH_STRIDES)
        return stride_ends_with(&site->stride, (uintptr_t)address - site->start, bytes);
    return is_last_access(site, address) && site->checks > WITH_STRIDES &&
           !is_among(EQUAL_WRITES, site->history->kinds);
}

ALWAYS_INLINE void open_for_repeats(Window *window, Site *site, const char *address, size_t bytes)
{
    if (!window_enlist(window, site, bytes)) return;
    window->repeated = (uintptr_t)address;
    window->last_address = address;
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

enum { USUAL_KINDS = ONLY(WRITES) | ONLY(READS) };

/* `kinds` are those of the history. */
ALWAYS_INLINE bool check_cell_quickly(Site *site, size_t cell, Kind kind, unsigned kinds,
                                      bool shared)
{
    History *history = site->history;
    Record *const *records = history->records;
    /* The two usual kinds come before the loop, which then nearly always has nothing to do. */
    unsigned rivals = conflicting_kinds(kind) & kinds;
    Record written = is_among(WRITES, rivals) ? records[WRITES][cell] : 0;
    Record read = is_among(READS, rivals) ? records[READS][cell] : 0;
    if (UNLIKELY(!plainly_ordered(written, shared) || !plainly_ordered(read, shared))) return false;
    if (UNLIKELY(rivals & ~USUAL_KINDS) &&
        !all_plainly_ordered(history, rivals & ~USUAL_KINDS, cell, shared))
        return false;

    if (kind == READS && UNLIKELY(written >= ordered_before(shared)) && !history->has_needed_order)
        return false; /* see history_forbid_rereads() */
    if (kind == WRITES) {
        if (read >= ordered_before(shared)) records[READS][cell] = 0;
        records[WRITES][cell] = moment.me | (Record)(site - sites);
        return true;
    }
    /* Shared memory that this block has not written is garbage. */
    if (shared && UNLIKELY(written < moment.block_start)) return false;
    if (is_among(kind, ALL_ATOMICS) && is_among(UNSEEN_ATOMICS, kinds) &&
        records[UNSEEN_ATOMICS][cell] >= ordered_before(shared) &&
        !add_quickly(&records[UNSEEN_ATOMICS][cell], site, shared))
        return false;
    return add_quickly(&records[kind][cell], site, shared);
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
        return check_cell_quickly(site, offset / bytes, kind, history->kinds, shared);
    if (bytes <= 4 || history->cell_bytes != 4) return false;
    for (size_t cell = offset / 4; cell < (offset + bytes) / 4; cell++) /* a float4 among floats */
        if (!check_cell_quickly(site, cell, kind, history->kinds, shared)) return false;
    return true;
}

/* The same for the usual shared array, which is only read and written, an element at a time. */
ALWAYS_INLINE bool check_tile_quickly(Site *site, const char *address, size_t bytes, bool writes)
{
    const History *history = site->history;
    size_t offset = (uintptr_t)address - site->start;
    return history->kinds == USUAL_KINDS && history->cell_bytes == bytes && offset % bytes == 0 &&
           (writes ? open_store.bytes == 0 : !site->polls) &&
           check_cell_quickly(site, offset / bytes, writes ? WRITES : READS, USUAL_KINDS, true);
}

/* The same again, for an element's first use since the barrier. A thread's write may also follow
 * its own read, as in `sums[i] += x`. */
ALWAYS_INLINE bool use_tile(const Tile *tile, const char *address, size_t bytes, bool writes)
{
    size_t offset = (uintptr_t)address - tile->start;
    if (offset >= tile->end || offset % bytes) return false;
    Record *written = &tile->writes[offset / bytes], *read = &tile->reads[offset / bytes];
    Record me = moment.me;
    if (*written >= moment.block_barrier) return false;
    if (writes) {
        if (open_store.bytes > 0) return false;
        if (*read >= moment.block_barrier) {
            if ((*read ^ me) >= SITES) return false;
            *read = 0;
        }
    } else if (*read >= moment.block_barrier || (*read & IS_SET) || *written < moment.block_start ||
               tile->site->polls) {
        return false;
    }
    *(writes ? written : read) = me | tile->site_number;
    site_note_access(tile->site, address, me);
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

/* A site reports only its first read of what nothing has written. */
ALWAYS_INLINE bool is_first_undefined_read(const Site *site, Bits bits)
{
    const uint64_t *defined = site->region->defined;
    return defined && !any_set(defined, bits) && !site->has_read_undefined;
}

/* For a site whose region has strides in place of a history. */
ALWAYS_INLINE bool check_stride_quickly(Site *site, const char *address, size_t bytes, bool writes,
                                        bool may_claim)
{
    const Region *region = site->region;
    size_t offset = (uintptr_t)address - site->start;
    Bits bits = bits_of(offset, bytes);
    if (UNLIKELY(offset % bytes || any_set(region->shadow.touched[true].bits, bits))) return false;
    if (writes ? open_store.bytes > 0 : is_first_undefined_read(site, bits)) return false;
    const Site *reader =
        any_set(region->shadow.touched[false].bits, bits) ? &sites[site->stride.reader] : NULL;
    if (reader && !(writes && has_just_read(reader, site, offset, bytes))) return false;
    if (UNLIKELY(!stride_extend(&site->stride, offset))) return false;
    add_to_footprint(site, bits, writes);
    if (site->stride.offset_step != bytes)
        stride_prefetch(site, offset + 5 * site->stride.offset_step);
    else if (may_claim && site->stride.thread_step < TICK) /* so it stays in this block */
        stride_claim(site, reader, bytes, writes);
    return true;
}

ALWAYS_INLINE bool check_global_quickly(Site *site, const char *address, size_t bytes, Kind kind)
{
    Bits bits = bits_of((uintptr_t)address - site->start, bytes);
    if (site->checks == WITH_STRIDES || (kind != WRITES && is_first_undefined_read(site, bits)))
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
    if (site->checks == BOUNDS_ONLY) {
        current.accesses--;
        return true;
    }
    bool passes = site->checks == SHARED_MEMORY
                      ? check_races_quickly(site, address, bytes, kind, true)
                      : check_global_quickly(site, address, bytes, kind);
    if (passes) site_note_access(site, address, moment.me);
    return passes;
}

#endif
