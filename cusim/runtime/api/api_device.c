/* The CUDA calls that ask about the card, or act on the whole of it. */
#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/card.h"
#include "cusim/runtime/timing/explain.h"

#include <stdlib.h>
#include <string.h>

#define CARD_VALUE(field, type, attribute, number, value) .field = (value),
static struct cudaDeviceProp the_card = {.name = "cusim simulated GPU",
                                         .maxThreadsDim = {1024, 1024, 64},
                                         .maxGridSize = {INT_MAX, 65535, 65535},
                                         CUSIM_CARD(CARD_VALUE)};

static size_t limits[] = {[cudaLimitStackSize] = 1024,
                          [cudaLimitPrintfFifoSize] = 1 << 20,
                          [cudaLimitMallocHeapSize] = 8 << 20};

const struct cudaDeviceProp *card(void)
{
    if (the_card.totalGlobalMem == 0) {
        const char *setting = getenv("CUSIM_MEMORY_MB");
        char *end = "";
        size_t mb = setting ? strtoul(setting, &end, 10) : 4096;
        if (*end || mb == 0 || mb > 1 << 20)
            report_error(report("api-misuse", NULL, "CUSIM_MEMORY_MB must be from 1 to 1048576"));
        the_card.totalGlobalMem = mb << 20;
    }
    return &the_card;
}

void cusim_set_device_memory(size_t bytes)
{
    the_card.totalGlobalMem = bytes;
}

int blocks_per_sm(unsigned threads, size_t shared_bytes)
{
    if (threads == 0 || threads > (unsigned)the_card.maxThreadsPerBlock) return 0;
    size_t by_threads = the_card.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32);
    size_t by_shared =
        the_card.sharedMemPerMultiprocessor / (shared_bytes + the_card.reservedSharedMemPerBlock);
    return (int)MIN((size_t)the_card.maxBlocksPerMultiProcessor, MIN(by_threads, by_shared));
}

static cudaError_t answer(int *result, int value)
{
    if (!result) return fail_null();
    *result = value;
    return cudaSuccess;
}

static cudaError_t check_device(int device)
{
    if (device == 0) return cudaSuccess;
    return fail(cudaErrorInvalidDevice, text("there is no device %d", device),
                "ask cudaGetDeviceCount; the simulator has one device");
}

cudaError_t cudaGetDeviceCount(int *count)
{
    return answer(count, 1);
}
cudaError_t cudaGetDevice(int *device)
{
    return answer(device, 0);
}
cudaError_t cudaDriverGetVersion(int *version)
{
    return answer(version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int *version)
{
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device)
{
    CUDA_CALL;
    return check_device(device);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    CUDA_CALL;
    return device || peer ? check_device(device | peer) : answer(can, 0);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    CUDA_CALL;
    if (!properties) return fail_null();
    if (device == 0) *properties = *card();
    return check_device(device);
}

#define CARD_CASE(field, type, attribute, number, value)                                           \
    case cudaDevAttr##attribute: return answer(result, (int)the_card.field);

cudaError_t cudaDeviceGetAttribute(int *result, enum cudaDeviceAttr attribute, int device)
{
    CUDA_CALL;
    if (device != 0) return check_device(device);
    switch (attribute) {
        CUSIM_CARD(CARD_CASE)
    case cudaDevAttrMaxBlockDimX ... cudaDevAttrMaxBlockDimZ:
        return answer(result, the_card.maxThreadsDim[attribute - cudaDevAttrMaxBlockDimX]);
    case cudaDevAttrMaxGridDimX ... cudaDevAttrMaxGridDimZ:
        return answer(result, the_card.maxGridSize[attribute - cudaDevAttrMaxGridDimX]);
    }
    unsupported(text("device attribute %d", attribute));
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    if (limit > cudaLimitMallocHeapSize) unsupported(text("device limit %d", limit));
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    if (limit > cudaLimitMallocHeapSize) unsupported(text("device limit %d", limit));
    *value = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void)
{
    CUDA_CALL;
    host_blocked(HOST_WAITS, all_work(), PROMISED);
    return call_sticky_error();
}

static void destroy_handle(void *handle, const char *type, const Place *made)
{
    (void)made;
    handle_kill(handle);
    if (strcmp(type, "stream") == 0) stream_destroy(handle, call_place());
}

cudaError_t cudaDeviceReset(void)
{
    LOCKED;
    call_begin(__func__);
    host_wait(all_work(), PROMISED);
    for (size_t i = region_count(); i-- > 0;)
        if (is_live_buffer(region_at(i))) release(region_at(i));
    handle_each_live(destroy_handle);
    call_forget_errors();
    return cudaSuccess;
}
