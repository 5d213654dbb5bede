/* The CUDA calls that allocate and free. */
#include "cusim/runtime/api/memory.h"

#include "cusim/runtime/api/buffer.h"
#include "cusim/runtime/api/capture.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/base/card.h"
#include "cusim/runtime/memory/managed.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/streams/hazard.h"
#include "cusim/runtime/timing/model.h"

static cudaError_t allocate_slowly(void **pointer, size_t bytes, Space space)
{
    TRY(capture_check_unsafe());
    cudaError_t status = allocate(pointer, bytes, space);
    if (status == cudaSuccess) host.ms += model_allocation_ms(space, bytes);
    return status;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    CUDA_CALL;
    return allocate_slowly(pointer, bytes, DEVICE);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL;
    (void)flags;
    return allocate_slowly(pointer, bytes, MANAGED);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    CUDA_CALL;
    return allocate_slowly(pointer, bytes, PINNED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL;
    (void)flags;
    return allocate_slowly(pointer, bytes, PINNED);
}

static cudaError_t allocate_rows(void **pointer, size_t *pitch, size_t width, size_t height,
                                 size_t depth)
{
    if (!pitch) return fail_null();
    *pitch = (width + 511) / 512 * 512;
    size_t bytes;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes) ||
        __builtin_mul_overflow(bytes, depth, &bytes))
        bytes = SIZE_MAX;
    return allocate_slowly(pointer, bytes, DEVICE);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    CUDA_CALL;
    return allocate_rows(pointer, pitch, width, height, 1);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent)
{
    CUDA_CALL;
    if (!pitched) return fail_null();
    *pitched = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return allocate_rows(&pitched->ptr, &pitched->pitch, extent.width, extent.height, extent.depth);
}

/* Allocating and freeing in a stream count as writes, so every use must be ordered between them. */
static void issue_on_whole(CusimOpKind kind, Region *region, Stream *stream)
{
    Op *op = op_new(kind, call_name(), stream, call_place());
    footprint_range(op, region, 0, region->size, true);
    op_issue(op);
}

static void run_allocation(void *data, Stream *stream)
{
    Region *region = *(Region **)data;
    if (region->freed) allocate_again(region);
    issue_on_whole(CUSIM_MALLOC_ASYNC, region, stream);
}

static void run_free(void *data, Stream *stream)
{
    Region *region = *(Region **)data;
    if (region->freed)
        report_error(region_fault(region, region->start, 1, call_place(), "cudaFreeAsync frees"));
    issue_on_whole(CUSIM_FREE_ASYNC, region, stream);
    release(region);
}

cudaError_t submit_allocation(Stream *stream, void **pointer, size_t bytes)
{
    cudaError_t status = allocate(pointer, bytes, DEVICE);
    if (status != cudaSuccess || bytes == 0) return status;
    Region *region = region_near(*pointer);
    region->is_from_pool = true;
    region->is_in_graph = !stream || stream->capture;
    return work_submit(stream, (Work){run_allocation, (void *)&region, sizeof(Region *),
                                      .type = cudaGraphNodeTypeMemAlloc});
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t handle)
{
    CUDA_CALL;
    return submit_allocation(stream_find(handle), pointer, bytes);
}

/* No byte has to move here, but it still takes its time in its stream. */
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t handle)
{
    CUDA_CALL;
    (void)flags;
    Region *region = region_near(pointer);
    if (!region || region->space != MANAGED)
        return fail(cudaErrorInvalidValue, "this is not managed memory",
                    "prefetch only what cudaMallocManaged returned");
    Report *bad = region_fault(region, pointer, bytes, call_place(), "cudaMemPrefetchAsync moves");
    if (bad) return fail_with(cudaErrorInvalidValue, bad);
    Stream *stream = stream_find(handle);
    size_t from = (size_t)((const char *)pointer - region->start);
    double ms = managed_prefetch(
        region, from, from + bytes,
        location.type == cudaMemLocationTypeDevice && location.id >= 0 ? TO_DEVICE : TO_HOST);
    stream_wait(stream, (Point){NULL, MAX(stream_ready(stream).ms, host.ms + ISSUE_MS) + ms});
    host_memory_changed();
    return cudaSuccess;
}

typedef enum { ON_DEVICE, BY_ALLOCATING, BY_REGISTERING } Origin;

/* The buffer that starts at `pointer` or, if this call cannot free it, NULL after failing. */
static Region *buffer_to_free(void *pointer, Origin origin)
{
    Region *region = region_near(pointer);
    if (region && region->start == pointer && is_live_buffer(region)) {
        Origin found = region->is_registered     ? BY_REGISTERING
                       : region->space == PINNED ? BY_ALLOCATING
                                                 : ON_DEVICE;
        if (found == origin) return region;
    }
    bool twice = region && region->freed;
    Report *bad = report(twice ? "use-after-free" : "invalid-pointer", call_place(),
                         "%s fails, and the program never checks: %s", call_name(),
                         twice ? "the buffer has been freed already"
                               : "this is not the start of a buffer of its kind");
    if (region) region_note(bad, region);
    report_fix(bad, "free each buffer once: cudaMalloc's with cudaFree, cudaMallocHost's with "
                    "cudaFreeHost and malloc's with free");
    fail_with(origin == BY_REGISTERING ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue,
              bad);
    return NULL;
}

static void check_host_is_done_with(Region *region)
{
    uintptr_t from = 0, to = 0;
    HostAccess access = {region->start, region->size, true, false, text("%s frees", call_name())};
    hazard_check_host(region, access, &from, &to);
}

static cudaError_t free_now(void *pointer, Origin origin)
{
    if (!pointer && origin != BY_REGISTERING) return cudaSuccess;
    TRY(capture_check_unsafe());
    Region *region = buffer_to_free(pointer, origin);
    if (!region)
        return origin == BY_REGISTERING ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue;

    bool from_pool = region->is_from_pool; /* freeing those never waits */
    if (!from_pool) work_wait_for(NULL);
    if (!from_pool) host_blocked(FREE_WAITS, all_work(), IN_PRACTICE);
    if (from_pool || origin != ON_DEVICE) check_host_is_done_with(region);
    host.ms += model_free_ms(region->space, region->size);
    release(region);
    return call_sticky_error();
}

cudaError_t cudaFree(void *pointer)
{
    CUDA_CALL;
    return free_now(pointer, ON_DEVICE);
}

cudaError_t cudaFreeHost(void *pointer)
{
    CUDA_CALL;
    return free_now(pointer, BY_ALLOCATING);
}

cudaError_t cudaHostUnregister(void *pointer)
{
    CUDA_CALL;
    return free_now(pointer, BY_REGISTERING);
}

cudaError_t submit_free(Stream *stream, void *pointer)
{
    Region *region = buffer_to_free(pointer, ON_DEVICE);
    if (!region) return cudaErrorInvalidValue;
    if ((!stream || stream->capture) && !region->is_in_graph)
        return fail(cudaErrorInvalidValue, "a graph can free only what a graph has allocated",
                    "free the buffer after cudaGraphLaunch");
    return work_submit(stream, (Work){run_free, (void *)&region, sizeof(Region *),
                                      .type = cudaGraphNodeTypeMemFree});
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t handle)
{
    CUDA_CALL;
    Stream *stream = stream_find(handle);
    return pointer ? submit_free(stream, pointer) : cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL;
    (void)flags;
    if (!pointer || bytes == 0)
        return fail(cudaErrorInvalidValue, "the range is empty", "register at least one byte");
    uintptr_t from, to;
    region_gap(pointer, &from, &to);
    const Region *known = region_near(pointer);
    if (known || to - (uintptr_t)pointer < bytes)
        return fail(known && !known->is_registered ? cudaErrorInvalidValue
                                                   : cudaErrorHostMemoryAlreadyRegistered,
                    "CUDA knows this memory already", "register ordinary memory, and only once");
    host.ms += model_allocation_ms(PINNED, bytes) / 6;
    return register_buffer(pointer, bytes);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    CUDA_CALL;
    if (free_bytes) *free_bytes = device_bytes_free();
    if (total_bytes) *total_bytes = card()->totalGlobalMem;
    return cudaSuccess;
}
