#include "cusim/runtime/api/copy.h"

#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/api/pointer.h"
#include "cusim/runtime/base/errors.h"
#include "cusim/runtime/memory/defined.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/footprint.h"

#include <string.h>

enum { STAGED_BYTES = 64 << 10 }; /* a pageable upload this small does not wait for its stream */

static size_t row_count(struct cudaExtent extent)
{
    return extent.height * extent.depth;
}

static char *row_start(Side side, struct cudaExtent extent, size_t row)
{
    return side.start + row / extent.height * side.slice_pitch + row % extent.height * side.pitch;
}

static size_t span_of(Side side, struct cudaExtent extent)
{
    return (size_t)(row_start(side, extent, row_count(extent) - 1) - side.start) + extent.width;
}

/* The side's region, or NULL for ordinary memory. A GPU does not always notice a copy that runs off
 * its buffer, so that is reported at once, and not returned as a code. */
static Region *checked_region(Side side, struct cudaExtent extent, const char *verb)
{
    if (!side.is_symbol) check_not_symbol(side.start);
    Region *region = region_near(side.start);
    size_t bytes = span_of(side, extent);
    if (!region || (!region->freed && region_holds(region, side.start, bytes))) return region;
    report_error(
        region_fault(region, side.start, bytes, call_place(), text("%s %s", call_name(), verb)));
}

/* The memory beyond may well be the program's own, so this is a plain error code. */
static bool leaves_registered_range(Side side, struct cudaExtent extent)
{
    const Region *region = region_near(side.start);
    return region && region->is_registered &&
           !region_holds(region, side.start, span_of(side, extent));
}

static bool on_device(const Region *region, bool claimed)
{
    return region && region->space != PINNED && (region->space != MANAGED || claimed);
}

static void check_direction(const Region *region, bool claimed_on_device, const char *side)
{
    if (claimed_on_device ? region != NULL : !region || host_may_touch(region)) return;
    Report *wrong =
        report("api-misuse", call_place(), "%s is told that its %s is on the %s, but it is %s",
               call_name(), side, claimed_on_device ? "device" : "host",
               region ? region_describe(region) : "ordinary host memory");
    if (region) region_note(wrong, region);
    report_fix(wrong,
               "pass the destination first and the source second, with a cudaMemcpyKind to match");
    report_error(wrong);
}

static void note_side(Op *op, Region *region, Side side, struct cudaExtent extent, bool writes)
{
    size_t bytes = extent.width * row_count(extent), span = span_of(side, extent);
    size_t from = (uintptr_t)side.start - (region ? (uintptr_t)region->start : 0);
    *(writes ? &op->facts.bytes_written : &op->facts.bytes_read) = bytes;
    if (span == bytes) {
        footprint_range(op, region, from, from + bytes, writes);
    } else if (!region) { /* the gaps between its rows may be another's, so claim only the first */
        footprint_range(op, NULL, from, from + extent.width, writes);
    } else {
        footprint_enlist(region, writes, NULL);
        for (size_t row = 0; row < row_count(extent); row++) {
            size_t start = (size_t)(row_start(side, extent, row) - region->start);
            footprint_mark(&region->touched[writes], start, start + extent.width);
        }
        footprint_gather(op);
    }
}

/* The waits that follow are those of NVIDIA's "API synchronization behavior". */
static void wait_after_copy(Op *op, Waiting waiting)
{
    CusimOpKind kind = op->facts.kind;
    if (kind == CUSIM_DEVICE_COPY ||
        (waiting == ASYNC && !op->facts.pageable && kind != CUSIM_HOST_COPY))
        return;
    Point end = op_end(op);
    if (kind == CUSIM_UPLOAD && op->facts.pageable) {
        /* The call returns once the data is staged, which may be before it is on the device. */
        end.clock = op->ready.clock;
        if (waiting == ASYNC && op->facts.bytes_read <= STAGED_BYTES) end = host;
    }
    bool promised = waiting == BLOCKING || kind == CUSIM_HOST_COPY;
    host_blocked(promised ? BLOCKING_COPY : PAGEABLE_COPY, end, promised ? PROMISED : IN_PRACTICE);
}

static cudaError_t fail_no_pointer(void)
{
    return fail(cudaErrorInvalidValue, "a pointer is NULL",
                "allocate the buffer first, and check that the allocation succeeded");
}

static cudaError_t fail_pitch(void)
{
    return fail(cudaErrorInvalidPitchValue, "a row is wider than its pitch",
                "give widths and pitches in bytes, each pitch after its own pointer");
}

cudaError_t copy(Side to, Side from, struct cudaExtent extent, enum cudaMemcpyKind kind,
                 cudaStream_t handle, Waiting waiting)
{
    Stream *stream = stream_find(handle);
    if ((unsigned)kind > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection, "the kind is not a cudaMemcpyKind",
                    "pass cudaMemcpyDefault");
    if (extent.width == 0 || row_count(extent) == 0) return cudaSuccess;
    if (!to.start || !from.start) return fail_no_pointer();
    if (row_count(extent) > 1 && extent.width > MIN(to.pitch, from.pitch)) return fail_pitch();

    if (leaves_registered_range(to, extent) || leaves_registered_range(from, extent))
        return fail(cudaErrorInvalidValue, "only a part of the host memory is registered",
                    "register all of it, or none");

    Region *target = checked_region(to, extent, "writes"),
           *source = checked_region(from, extent, "reads");
    bool to_device = kind & cudaMemcpyHostToDevice, from_device = kind & cudaMemcpyDeviceToHost;
    if (kind != cudaMemcpyDefault) {
        check_direction(target, to_device, "destination");
        check_direction(source, from_device, "source");
    }
    to_device = on_device(target, to_device || kind == cudaMemcpyDefault);
    from_device = on_device(source, from_device || kind == cudaMemcpyDefault);

    static const CusimOpKind kinds[2][2] = {{CUSIM_HOST_COPY, CUSIM_UPLOAD},
                                            {CUSIM_DOWNLOAD, CUSIM_DEVICE_COPY}};
    Op *op = op_new(kinds[from_device][to_device], call_name(), stream, call_place());
    op->facts.pageable = !target || !source;
    note_side(op, target, to, extent, true);
    note_side(op, source, from, extent, false);
    for (Use *use = op->uses; use; use = use->next)
        use->over_on_return = !use->region && waiting == BLOCKING;
    op_issue(op);

    for (size_t row = 0; row < row_count(extent); row++) {
        char *row_to = row_start(to, extent, row), *row_from = row_start(from, extent, row);
        memmove(row_to, row_from, extent.width);
        defined_copy(target, row_to, source, row_from, extent.width);
    }
    wait_after_copy(op, waiting);
    return call_sticky_error();
}

cudaError_t fill(Side to, int value, struct cudaExtent extent, cudaStream_t handle, Waiting waiting)
{
    Stream *stream = stream_find(handle);
    if (extent.width == 0 || row_count(extent) == 0) return cudaSuccess;
    if (row_count(extent) > 1 && extent.width > to.pitch)
        return fail(cudaErrorInvalidValue, "a row is wider than its pitch",
                    "give the width and the pitch in bytes");
    Region *target = checked_region(to, extent, "writes");
    if (!target) {
        Report *bad = report("invalid-pointer", call_place(),
                             "%s is given %s, and the program never checks its result", call_name(),
                             to.start ? "ordinary host memory" : "NULL");
        report_fix(bad, "pass the pointer that cudaMalloc gave, or use memset");
        return fail_with(cudaErrorInvalidValue, bad);
    }

    Op *op = op_new(CUSIM_MEMSET, call_name(), stream, call_place());
    note_side(op, target, to, extent, true);
    op_issue(op);
    for (size_t row = 0; row < row_count(extent); row++) {
        size_t start = (size_t)(row_start(to, extent, row) - target->start);
        memset(target->start + start, value, extent.width);
        defined_set(target, start, start + extent.width);
    }
    if (waiting == BLOCKING && target->space == PINNED)
        host_blocked(BLOCKING_COPY, op_end(op), PROMISED);
    return cudaSuccess;
}
