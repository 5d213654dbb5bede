/* The runtime's half of include/cusim/thrust_scope.h: one algorithm becomes one operation. */
#include "cusim/runtime/api/buffer.h"
#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/api/work.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/memory/arena.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/timing/model.h"

#include <stdlib.h>
#include <string.h>

static __thread Op *finished; /* has run, and waits to be issued */
static bool is_by_element;
static size_t elements;

/* Whether `name` holds one of the words. */
static bool named(const char *name, const char *const *words)
{
    while (*words && !strstr(name, *words)) words++;
    return *words != NULL;
}
#define NAMED(name, ...) named(name, (const char *[]){__VA_ARGS__, NULL})

static bool is_sort(const char *name)
{
    return NAMED(name, "sort") && !NAMED(name, "is_sorted");
}

/* These hand the host a result, so even par_nosync must wait. */
static bool returns_result(const char *name)
{
    return NAMED(name, "reduce", "_element", "copy_if", "partition", "unique", "set_", "remove",
                 "count", "find", "equal", "mismatch", "_of", "inner_product", "is_sorted") &&
           !NAMED(name, "replace", "reduce_into");
}

bool cusim_thrust_begin(const char *function, cudaStream_t stream, enum cudaMemcpyKind direction)
{
    if (cusim_in_device_code()) return false;
    const char *name = text("%.*s", (int)strcspn(function, "<"), function); /* gcc adds the types */
    if (NAMED(name, "malloc", "free", "temporary_buffer", "resource", "system")) {
        free((void *)name);
        return false;
    }
    lock(); /* until cusim_thrust_end() */
    call_begin("Thrust call", NULL);
    work_wait_for(stream_find(stream));
    CusimOpKind kind = direction == cudaMemcpyHostToDevice   ? CUSIM_UPLOAD
                       : direction == cudaMemcpyDeviceToHost ? CUSIM_DOWNLOAD
                                                             : CUSIM_THRUST;
    Op *op = op_new(kind, kind == CUSIM_THRUST ? name : "Thrust's copy", stream_find(stream),
                    call_place());
    is_by_element = kind == CUSIM_THRUST &&
                    NAMED(name, "for_each", "transform", "scatter", "gather") &&
                    !NAMED(name, "reduce", "scan");
    access_begin(op, THRUST_CODE);
    current.sees_races = is_by_element;
    elements = 0;
    if (is_by_element) race_become_element(0);
    return true;
}

void cusim_thrust_next_element(void)
{
    if (running == THRUST_CODE && is_by_element) race_become_element(elements++);
}

void cusim_thrust_elements_done(void)
{
    if (running != THRUST_CODE || !is_by_element) return;
    race_order_all();
    race_become_element(elements);
}

void cusim_thrust_will_sort(const void *array, size_t count, size_t item_bytes)
{
    if (running != THRUST_CODE) return;
    Site *site = site_find(array, MIN(count, SIZE_MAX / 2 / item_bytes) * item_bytes, true, CALLER);
    if (site->checks == BOUNDS_ONLY) return;

    /* One item that was never written is enough. A hole smaller than an item is only padding. */
    const Region *region = site->region;
    size_t from = (size_t)((const char *)array - region->start), to = from + count * item_bytes;
    size_t hole = region->defined ? bits_find(region->defined, from, to, false) : to;
    for (size_t at = hole - (hole - from) % item_bytes; at < to; at += item_bytes)
        device_check(site, region->start + at, item_bytes, READS, true);
    device_check(site, array, to - from, READS, false);
    device_check(site, array, to - from, WRITES, false);
}

/* The hooks pass over the running thread's stack, so to stop them, all memory is called that. */
void cusim_thrust_watch(bool watch)
{
    static CurrentOp watching;
    if (running != THRUST_CODE) return;
    if (!watch) watching = current;
    current.stack = watch ? watching.stack : 0;
    current.stack_bytes = watch ? watching.stack_bytes : SIZE_MAX;
}

/* A GPU's sort needs a second copy of its data. The other algorithms need next to nothing. */
static size_t scratch_bytes(const Op *op)
{
    if (op->facts.kind != CUSIM_THRUST || !op->uses) return 0;
    if (!is_sort(op->facts.name))
        return returns_result(op->facts.name) || NAMED(op->facts.name, "scan", "merge") ? 64 : 0;
    size_t bytes = 0;
    for (const Use *use = op->uses; use; use = use->next)
        if (use->writes && !use->pattern) bytes += use->to - use->from;
    return MAX(bytes, 64);
}

size_t cusim_thrust_end(void)
{
    finished = access_end();
    unlock();
    return scratch_bytes(finished);
}

static void use_scratch(Op *op, char *scratch, size_t bytes)
{
    Region *region = region_near(scratch);
    if (!region)
        report_error(report("invalid-pointer", op->place,
                            "the allocator gives Thrust %s as scratch",
                            scratch ? "host memory" : "NULL"));
    Report *bad = region_fault(region, scratch, bytes, op->place, "Thrust's scratch takes");
    if (bad) report_error(bad);
    size_t from = (size_t)(scratch - region->start);
    footprint_range(op, region, from, from + bytes, true)->is_scratch = true;
}

static void finish_transfer(Op *op)
{
    bool pinned = false;
    for (const Use *use = op->uses; use; use = use->next) pinned |= use->region->space == PINNED;
    op->facts.pageable = !pinned;
    op->facts.bytes_read = op->facts.bytes_written =
        MAX(op->facts.bytes_read, op->facts.bytes_written);
}

cudaError_t cusim_thrust_issue(void *scratch, size_t bytes, bool nosync, bool own_allocator)
{
    LOCKED;
    Op *op = finished;
    if (call_begin("Thrust call", op->place)) return call_sticky_error();
    if (!op->uses && op->facts.kind != CUSIM_THRUST) return cudaSuccess;
    bool allocates = bytes > 0 && !own_allocator;
    op->facts.allocates_scratch = allocates;
    if (allocates && allocate(&scratch, bytes, DEVICE)) return cudaErrorMemoryAllocation;
    if (allocates) host.ms += model_allocation_ms(DEVICE, bytes);
    if (own_allocator && bytes > 0) use_scratch(op, scratch, bytes);
    if (op->facts.kind != CUSIM_THRUST) finish_transfer(op);

    /* An algorithm is several launches, and the first starts while the host issues the rest. */
    double issue_ms = is_sort(op->facts.name) ? THRUST_SORT_ISSUE_MS : THRUST_ISSUE_MS;
    host.ms += issue_ms / 2;
    op_issue(op);
    host.ms += issue_ms / 2;
    if (!nosync || returns_result(op->facts.name))
        host_blocked(BLOCKING_THRUST, op_end(op), PROMISED);
    if (allocates) {
        /* par frees with cudaFree. par_nosync frees in the stream: that costs time, but orders
         * nothing. */
        host_blocked(THRUST_SCRATCH, nosync ? host : all_work(), IN_PRACTICE);
        host.ms += model_free_ms(DEVICE, bytes);
        release(region_near(scratch));
    }
    return call_sticky_error();
}

void *cusim_thrust_temporary(size_t bytes)
{
    Region *region = region_allocate(MAX(bytes, 1), UNCHECKED, "Thrust call", NULL);
    if (!region) out_of_memory();
    return region->start;
}

void cusim_thrust_free_temporary(void *pointer)
{
    Region *region = region_near(pointer);
    if (!region) return;
    access_forget_sites();
    region_free(region, NULL);
    region_remove(region);
}
