/* A site is one load, store or atomic in the program's code. It nearly always touches the same
 * region as the last time, so it keeps that region at hand. Sites last for one operation. */
#ifndef CUSIM_CHECKS_SITE_H
#define CUSIM_CHECKS_SITE_H

#include "cusim/runtime/checks/record.h"
#include "cusim/runtime/memory/region.h"

typedef enum { BOUNDS_ONLY, WITH_FOOTPRINT, WITH_STRIDES, WITH_HISTORY, SHARED_MEMORY } Checks;

/* Accesses that follow each other in even steps, of both address and thread (strides.h). */
typedef struct {
    size_t next_offset, offset_step;
    Record next_thread, thread_step;
    size_t count;
    unsigned bytes;
    uint16_t reader; /* for writes that each follow their thread's read: the number of its site */
    uint8_t claimed; /* the next accesses, which have been checked and counted in advance */
    bool claim_was_undefined;
} Stride;

typedef struct {
    _Alignas(128) const void *call; /* the return address of its hook */
    uintptr_t start;                /* of the memory that it has at hand */
    size_t quick_end;               /* an access at a lower offset may take the short cut */
    History *history;               /* an empty one if it needs none */
    size_t quick_count; /* accesses that took the short cut, and are not in the totals yet */
    Checks checks : 8;
    unsigned char quick_bytes;
    bool writes;

    /* A read that expects other threads to change the value. It is in a loop that waits for that,
     * or it is a first look before an atomic such as atomicMax, where a stale value does no harm.
     */
    bool polls;
    bool is_muted; /* its fault has been reported, and the program has kept going */
    bool has_read_undefined, has_had_stride;
    unsigned char neighbours_read; /* host addresses in a row, by Thrust */
    Record last_thread;            /* of its latest access, unless a stride took that */
    const char *last_address;

    Region *region;
    size_t size;
    Stride stride;
} Site;

extern Site sites[SITES];

static inline Site *site_of(Record record)
{
    return &sites[record % SITES];
}

/* Where a call's site is, unless another got there first. No two calls are within four bytes. */
ALWAYS_INLINE Site *site_slot(const void *call)
{
    return &sites[(uintptr_t)call / 4 % SITES];
}

ALWAYS_INLINE void site_note_access(Site *site, const char *address, Record thread)
{
    site->last_address = address;
    site->last_thread = thread;
}

Site *site_for(const void *call);

/* The site for this access, with its region. A bad address is reported. If the program is to keep
 * going from that, a kernel gets NULL. */
Site *site_find(const char *address, size_t bytes, bool writes, const void *call);

/* Makes every site look for its region afresh. */
void access_forget_sites(void);
void site_clear_all(void);

#endif
