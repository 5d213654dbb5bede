/* The short cut through the checks, which nearly every access by device code takes. It gives up,
 * having changed nothing, at anything unusual, and leaves that to access.c. */
#ifndef CUSIM_CHECKS_QUICK_H
#define CUSIM_CHECKS_QUICK_H

#include "cusim/runtime/checks/access.h"

/* `pair` is READS or UPDATES. The second of a pair is only ever made after the first. */
ALWAYS_INLINE bool pair_is_behind(Record *const *planes, Plane pair, size_t cell, bool shared)
{
    return !planes[pair] ||
           (plainly_ordered(planes[pair][cell], shared) &&
            (!planes[pair + 1] || plainly_ordered(planes[pair + 1][cell], shared)));
}

ALWAYS_INLINE bool record_quickly(Site *site, size_t offset, size_t bytes, Plane plane, bool shared)
{
    Region *region = site->region;
    Record *const *planes = region->records, mine = race.me | (Record)(site - sites);
    size_t cell = offset / bytes;
    if (bytes != region->cell_bytes || offset % bytes) return false;

    Record written = planes[WRITES] ? planes[WRITES][cell] : 0;
    if (!plainly_ordered(written, shared)) return false;
    if (plane != WRITES && shared && written < race.block->start) return false; /* undefined? */
    if (plane != READS && (race.has_open_store || !pair_is_behind(planes, READS, cell, shared)))
        return false;
    if (plane == UPDATES ? race.has_fences : !pair_is_behind(planes, UPDATES, cell, shared))
        return false;

    Record *records = planes[plane];
    if (records && plane != WRITES && !plainly_ordered(records[cell], shared))
        records = planes[plane + 1];
    if (records) records[cell] = mine;
    return records != NULL;
}

/* While a buffer is only being read, and each byte just once, a run stands in for its records. */
ALWAYS_INLINE bool extend_run(Site *site, size_t offset)
{
    ReadRun *run = &site->reads;
    if (offset != run->next_offset || race.me != run->next_reader) return false;
    run->next_offset += run->offset_step;
    run->next_reader += run->reader_step;
    run->count++;
    return true;
}

ALWAYS_INLINE bool check_global_quickly(Site *site, size_t offset, size_t bytes, Plane plane)
{
    Region *region = site->region;
    bool writes = plane != READS;
    size_t word = offset / 64;
    uint64_t mask = ((1ULL << bytes) - 1) << offset % 64;
    Touched *touched = &region->touched[writes];
    if (offset % bytes || (plane != WRITES && region->defined && !(region->defined[word] & mask)))
        return false;
    if (site->checks == WITH_RACES && !record_quickly(site, offset, bytes, plane, false))
        return false;
    if (site->checks == WITH_RUNS && ((touched->bits[word] & mask) || !extend_run(site, offset)))
        return false;

    if (word < touched->first_word || touched->end_word == 0) touched->first_word = word;
    if (word >= touched->end_word) touched->end_word = word + 1;
    touched->bits[word] |= mask;
    if (writes && region->defined) region->defined[word] |= mask;
    current.bytes[writes] += bytes;
    return true;
}

/* The site of this call, if it is already aimed at the region that holds these bytes. */
ALWAYS_INLINE Site *site_at_hand(const char *address, size_t bytes, const void *call)
{
    Site *site = &sites[(uintptr_t)call % SITES];
    size_t offset = (uintptr_t)address - site->start;
    return site->call == call && offset < site->size && bytes <= site->size - offset ? site : NULL;
}

/* `bytes` is a power of two, up to 16. */
ALWAYS_INLINE bool check_quickly(Site *site, const char *address, size_t bytes, Plane plane)
{
    size_t offset = (uintptr_t)address - site->start;
    if (site->checks == BOUNDS_ONLY) {
        current.unchecked_accesses++;
        return true;
    }
    if (site->checks != SHARED_MEMORY) return check_global_quickly(site, offset, bytes, plane);
    if (!record_quickly(site, offset, bytes, plane, true)) return false;
    current.shared_accesses++;
    return true;
}

#endif
