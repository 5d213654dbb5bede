/* Each region is cut into slices, and each slice lists the uses of it that may be in flight. So a
 * thousand chunks of one buffer are not all compared with each other. */
#include "cusim/runtime/streams/hazard.h"

#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/streams/hazard_report.h"

#include <stdlib.h>

enum { MOST_SLICES = 1024, LEAST_SLICE_BYTES = 256, MOST_PAGEABLE = 256 };

typedef struct {
    LIST(Use *) uses;
    const Op *after_all; /* an operation that all of them are promised to be over with, or NULL */
    size_t kept;         /* how many there were when they were last gone through */
} Slice;

typedef struct Pending {
    size_t slice_bytes, slice_count, entries;
    Slice slices[];
} Pending;

/* Ordinary memory has no region. The latest copies to or from it are listed here instead. */
static Slice pageable;

static Pending *pending_of(Region *region)
{
    if (region->pending) return region->pending;
    size_t slice_bytes = MAX(LEAST_SLICE_BYTES, region->size / MOST_SLICES + 1);
    size_t slice_count = region->size / slice_bytes + 1;
    region->pending = zeroed(sizeof(Pending) + slice_count * sizeof(Slice));
    region->pending->slice_bytes = slice_bytes;
    region->pending->slice_count = slice_count;
    return region->pending;
}

static void unlist(Use *use)
{
    if (use->region) use->region->pending->entries--;
    if (--use->lists == 0) use_retire(use);
}

static bool is_over(const Use *use)
{
    return use->over_on_return || op_before(use->op, host.clock) == PROMISED;
}

/* Whatever would race with a use that is dropped here races with the one that replaces it. */
static void compare_with_slice(Slice *slice, const Use *use, size_t from, size_t to)
{
    size_t kept = 0;
    slice->after_all = use->op;
    for (size_t i = 0; i < slice->uses.count; i++) {
        Use *old = slice->uses.items[i];
        Order order = op_before(old->op, use->op->clock);
        if (order != PROMISED && !is_over(old) && (use->writes || old->writes)) {
            size_t offset = use_meets(use, old, from, to);
            if (offset < to) report_stream_race(use, old, offset, order);
        }
        bool replaced =
            order != UNORDERED && use->writes >= old->writes && use_covers(use, old, from, to);
        if (replaced || is_over(old)) {
            unlist(old);
            continue;
        }
        slice->uses.items[kept++] = old;
        if (order != PROMISED) slice->after_all = NULL;
    }
    slice->uses.count = slice->kept = kept;
}

/* Uses that follow each other, as copies of a matrix's columns do, cannot race. If there are many,
 * they are gone through only each time that their number has doubled. */
static void add_to_slice(Slice *slice, Use *use, size_t from, size_t to)
{
    enum { MANY = 16 };
    bool follows_all = slice->after_all && op_before(slice->after_all, use->op->clock) == PROMISED;
    if (follows_all && slice->uses.count > MANY && slice->uses.count < 2 * slice->kept)
        slice->after_all = use->op;
    else
        compare_with_slice(slice, use, from, to);
    APPEND(slice->uses, use);
    use->lists++;
}

static void add_use(Use *use)
{
    if (!use->region) {
        if (pageable.uses.count == MOST_PAGEABLE) pageable.uses.count = 0;
        add_to_slice(&pageable, use, 0, SIZE_MAX);
        return;
    }
    Pending *pending = pending_of(use->region);
    size_t step = pending->slice_bytes;
    for (size_t from = use->from / step * step; from < use->to; from += step) {
        pending->entries++;
        add_to_slice(&pending->slices[from / step], use, from, from + step);
    }
}

void hazard_check_op(Op *op)
{
    for (Use *use = op->uses; use; use = use->next) add_use(use);
    host_memory_changed();
}

/* Offsets in the slice's uses count from `origin`. */
static void check_host_in(Slice *slice, uintptr_t origin, HostAccess access, uintptr_t *from,
                          uintptr_t *to)
{
    size_t start = (uintptr_t)access.address - origin, end = start + access.bytes, kept = 0;
    for (size_t i = 0; i < slice->uses.count; i++) {
        Use *use = slice->uses.items[i];
        bool conflicts = access.writes || use->writes;
        if (conflicts && !is_over(use) && use_meets(use, NULL, start, end) < end) {
            if (!access.synchronises || !use->region)
                report_host_race(access, use, op_before(use->op, host.clock));
            /* The host is working with the kernel through a flag, or has been warned once. */
            host = point_later(host, op_end(use->op), PROMISED);
        }
        if (is_over(use)) {
            unlist(use);
            continue;
        }
        slice->uses.items[kept++] = use;
        if (conflicts && use->to > start) *to = MIN(*to, origin + MAX(use->from, start));
        if (conflicts && use->from <= start) *from = MAX(*from, origin + MIN(use->to, start));
    }
    slice->uses.count = kept;
}

void hazard_check_host(Region *region, HostAccess access, uintptr_t *from, uintptr_t *to)
{
    if (!region) {
        check_host_in(&pageable, 0, access, from, to);
        return;
    }
    Pending *pending = region->pending;
    if (!pending || pending->entries == 0) return;

    uintptr_t origin = (uintptr_t)region->start;
    size_t step = pending->slice_bytes, start = (size_t)(access.address - region->start);
    *from = MAX(*from, origin + start / step * step);
    *to = MIN(*to, origin + (start / step + 1) * step);
    for (size_t slice = start / step; slice * step < start + access.bytes; slice++)
        check_host_in(&pending->slices[slice], origin, access, from, to);
}

void hazard_forget(Region *region)
{
    Pending *pending = region->pending;
    for (size_t i = 0; pending && i < pending->slice_count; i++) {
        Slice *slice = &pending->slices[i];
        for (size_t j = 0; j < slice->uses.count; j++) unlist(slice->uses.items[j]);
        free(slice->uses.items);
    }
    free(pending);
    region->pending = NULL;
}
