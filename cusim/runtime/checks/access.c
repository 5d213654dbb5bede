/* The checks on one access by device code, in full. hooks.c has a short cut for the usual case. */
#include "cusim/runtime/checks/access.h"

#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/memory/defined.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/streams/suspect.h"

#include <pthread.h>

CurrentOp current;

static void use_own_stack(void)
{
    static __thread void *start;
    static __thread size_t bytes;
    pthread_attr_t attributes;
    if (!start && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, &bytes);
        pthread_attr_destroy(&attributes);
    }
    current.stack = (uintptr_t)start;
    current.stack_bytes = bytes;
}

void access_begin(Op *op, Running what)
{
    CusimOpKind kind = op->facts.kind;
    current = (CurrentOp){.op = op,
                          .sees_races = kind == CUSIM_KERNEL,
                          .sees_undefined = kind == CUSIM_KERNEL || kind == CUSIM_THRUST};
    if (what != KERNEL_CODE) use_own_stack();
    race_order_all();
    running = what;
}

Op *access_end(void)
{
    race_leave_thread();
    running = HOST_CODE;
    Op *op = current.op;
    op->facts.bytes_read = current.bytes[false];
    op->facts.bytes_written = current.bytes[true];
    op->facts.shared_accesses = current.shared_accesses;
    current.effort.accesses = checked_accesses() - MIN(checked_accesses(), current.shared_accesses);
    footprint_gather(op);
    runs_forget();
    site_clear_all();
    return op;
}

static bool suspect_undefined(const Region *region, size_t offset)
{
    if (!current.sees_undefined || !suspect_add_reader(current.op, region)) return false;
    Report *read =
        report("uninitialized", place_here(), "%s reads byte %zu of %s, which nothing has written",
               current_actor(), offset, region_describe(region));
    region_note(read, region);
    access_note_launch(read);
    report_fix(
        read,
        region->space == SHARED
            ? "shared memory starts as garbage in every block: write each element that is read, "
              "then __syncthreads()"
            : "a new buffer holds garbage: fill it first, with cudaMemset, a copy or a kernel");
    suspect_hold(read);
    return true;
}

bool device_check(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value)
{
    if (site->checks == BOUNDS_ONLY) {
        current.unchecked_accesses++;
        return false;
    }
    Region *region = site->region;
    size_t offset = (size_t)(address - region->start);
    bool writes = plane != READS, undefined;

    if (site->checks == SHARED_MEMORY) {
        current.shared_accesses++;
        undefined = !race_check(region, offset, bytes, plane, site - sites) && needs_value;
    } else {
        current.bytes[writes] += bytes;
        footprint_enlist(region, writes, site->call);
        if (site->checks == WITH_RUNS && !runs_add(site, offset, bytes)) {
            runs_to_records(region);
            site->checks = WITH_RACES;
        }
        footprint_mark(&region->touched[writes], offset, offset + bytes);
        if (site->checks == WITH_RACES) race_check(region, offset, bytes, plane, site - sites);
        undefined = needs_value && is_undefined(region, offset, offset + bytes);
        if (writes) defined_set(region, offset, offset + bytes);
    }
    return undefined && suspect_undefined(region, offset);
}
