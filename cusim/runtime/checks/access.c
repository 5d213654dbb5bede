/* The checks on one access by device code, in full. hooks.c has a short cut for the usual case. */
#include "cusim/runtime/checks/access.h"

#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/memory/defined.h"
#include "cusim/runtime/memory/footprint.h"
#include "cusim/runtime/memory/suspect.h"
#include "cusim/runtime/timing/model.h"

#include <pthread.h>

Device device;

static void use_own_stack(void)
{
    static __thread void *start;
    static __thread size_t bytes;
    pthread_attr_t attributes;
    if (!start && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, &bytes);
        pthread_attr_destroy(&attributes);
    }
    device.stack = (uintptr_t)start;
    device.stack_bytes = bytes;
}

void access_begin(Op *op, Running what)
{
    CusimOpKind kind = op->facts.kind;
    device = (Device){.op = op,
                      .sees_races = kind == CUSIM_KERNEL,
                      .sees_undefined = kind == CUSIM_KERNEL || kind == CUSIM_THRUST};
    kernel_effort = (KernelEffort){0};
    if (what != KERNEL_CODE) use_own_stack();
    race_order_all();
    running = what;
}

Op *access_end(void)
{
    race_leave_thread();
    running = HOST_CODE;
    Op *op = device.op;
    op->facts.bytes_read = device.bytes[false];
    op->facts.bytes_written = device.bytes[true];
    op->facts.shared_accesses = device.shared_accesses;
    kernel_effort.accesses = checked_accesses() - MIN(checked_accesses(), device.shared_accesses);
    footprint_gather(op);
    runs_forget();
    site_clear_all();
    return op;
}

const char *actor_of(Record record)
{
    size_t block = race_block_of(record);
    if (running == KERNEL_CODE) return grid_describe_thread(block, record_thread(record));
    return text("element %zu", (block << THREAD_BITS) + record_thread(record));
}

const char *current_actor(void)
{
    if (running == KERNEL_CODE) return actor_of(race.me);
    return running == HOST_FUNCTION ? "a stream's host function" : op_describe(device.op);
}

void access_note_launch(Report *report)
{
    if (running != THRUST_CODE)
        report_note(report, device.op->place, "while running %s", op_describe(device.op));
}

static void suspect_undefined(const Region *region, size_t offset)
{
    if (!device.sees_undefined || !suspect_add_reader(device.op, region)) return;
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
    /* Let the others run before this thread acts on garbage. If one writes here, it is a race. */
    if (running == KERNEL_CODE) thread_yield(0);
}

void device_check(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value)
{
    if (site->checks == BOUNDS_ONLY) {
        device.unchecked_accesses++;
        return;
    }
    Region *region = site->region;
    size_t offset = (size_t)(address - region->start);
    bool writes = plane != READS, undefined;

    if (site->checks == SHARED_MEMORY) {
        device.shared_accesses++;
        undefined = !race_check(region, offset, bytes, plane, site - sites) && needs_value;
    } else {
        device.bytes[writes] += bytes;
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
    if (undefined) suspect_undefined(region, offset);
}

void device_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call)
{
    if ((uintptr_t)address - device.stack < device.stack_bytes) return;
    if (manner == VOLATILE && !writes && running == KERNEL_CODE) thread_polls(address);
    if (manner == VOLATILE && writes) host_function_signals();
    device.progress += writes;

    Site *site = site_find(address, bytes, writes, call);
    site->expects_updates |= manner == VOLATILE;
    /* After a fence, a volatile store is how older code raises a flag. Without one it is plain. */
    bool is_flag = manner == VOLATILE && running == KERNEL_CODE && race.block->last_fence;
    bool needs_value = !writes && (manner != BULK || running == KERNEL_CODE);
    device_check(site, address, bytes, !writes ? READS : is_flag ? UPDATES : WRITES, needs_value);
}

void bulk_access(const void *address, size_t bytes, bool writes, const void *call)
{
    if (bytes == 0) return;
    call = (const char *)call - writes; /* a memcpy is two sites */
    if (running == HOST_CODE) {
        host_accesses += writes;
        host_bulk_bytes += writes ? bytes : 0;
        host_access(address, bytes, writes, BULK, call);
    } else {
        device.accesses += (uintptr_t)address - device.stack >= device.stack_bytes;
        device_access(address, bytes, writes, BULK, call);
    }
}
