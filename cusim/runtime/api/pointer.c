#include "cusim/runtime/api/pointer.h"

#include "cusim/runtime/api/call.h"
#include "cusim/runtime/memory/region_report.h"

void cusim_add_variable(const volatile void *address, size_t bytes, CusimVariable kind,
                        const char *name, const char *file, int line)
{
    static const Space spaces[] = {[CUSIM_DEVICE] = DEVICE,
                                   [CUSIM_CONSTANT] = CONSTANT,
                                   [CUSIM_MANAGED] = MANAGED,
                                   [CUSIM_SHARED] = SHARED};
    LOCKED;
    const Region *known = region_near((const void *)address);
    if (known && known->start == address) return; /* an inline variable, met in two files */
    Region *region = region_add(address, bytes, spaces[kind], name, place_of_line(file, line));
    region->is_variable = true;
    if (kind == CUSIM_SHARED) region->margin = CUSIM_MARGIN;
}

Region *find_symbol(const void *symbol)
{
    Region *region = region_near(symbol);
    if (region && region->is_variable && region->start == symbol && region->space != SHARED)
        return region;
    fail(cudaErrorInvalidSymbol, "that is not a __device__ or __constant__ variable",
         "pass the variable itself: not its address, a pointer to it, or its name in quotes");
    return NULL;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    CUDA_CALL;
    Region *region = find_symbol(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    region->address_is_known = true;
    *pointer = region->start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    CUDA_CALL;
    const Region *region = find_symbol(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    *bytes = region->size;
    return cudaSuccess;
}

void check_not_symbol(const void *address)
{
    const Region *region = region_near(address);
    if (!region || !region->is_variable || region->start != address || host_may_touch(region) ||
        region->address_is_known)
        return;
    Report *bad = report("invalid-pointer", call_place(), "%s is given the host's address for %s",
                         call_name(), region_describe(region));
    region_note(bad, region);
    report_fix(bad, "ask cudaGetSymbolAddress for its address on the device, or use "
                    "cudaMemcpyToSymbol and cudaMemcpyFromSymbol");
    report_error(bad);
}

static enum cudaMemoryType type_of(const void *pointer)
{
    const Region *region = region_near(pointer);
    if (!region || region->freed || !region_holds(region, pointer, 1))
        return cudaMemoryTypeUnregistered;
    return region->space == PINNED    ? cudaMemoryTypeHost
           : region->space == MANAGED ? cudaMemoryTypeManaged
                                      : cudaMemoryTypeDevice;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    CUDA_CALL;
    if (!attributes) return fail_null();
    attributes->type = type_of(pointer);
    bool known = attributes->type != cudaMemoryTypeUnregistered;
    attributes->device = known ? 0 : cudaInvalidDeviceId;
    attributes->devicePointer = known ? (void *)pointer : NULL;
    attributes->hostPointer = attributes->type == cudaMemoryTypeDevice ? NULL : (void *)pointer;
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host_pointer, unsigned flags)
{
    CUDA_CALL;
    if (!device) return fail_null();
    if (flags || type_of(host_pointer) != cudaMemoryTypeHost)
        return fail(cudaErrorInvalidValue, "this memory is not pinned",
                    "allocate it with cudaHostAlloc, or register it");
    *device = host_pointer;
    return cudaSuccess;
}
