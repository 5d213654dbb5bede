/* Makes and destroys a sorter, and puts its errors into words. */
#include "sorter.h"

#include <limits.h>
#include <stdlib.h>

/* Measured on an H200 with PCIe 5. Speed changes slowly around each of them. */
static const Tuning default_tuning = {
    .small_bytes = 64 << 10,
    .radix_bytes = 1 << 20,
    .short_row = 16 << 10,
    .split_bytes = 16 << 20,
    .piece_bytes = 20 << 20,
    .align_bytes = 1 << 20,
    .batch_bytes = 16 << 20,
    .cached_bytes = 8 << 20,
    .slot_bytes = 8 << 20,
    .most_pairs = INT_MAX,
    .most_runs = MOST_RUNS,
};

static int create_event(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDisableTiming);
}

static void destroy_event(cudaEvent_t *event)
{
    if (*event) cudaEventDestroy(*event);
}

static int create_parts(Sorter *sorter, unsigned threads)
{
    TRY(cudaGetDevice(&sorter->device));
    /* Non-blocking, so that the rest of the program's default-stream work does not hold us up. */
    TRY(cudaStreamCreateWithFlags(&sorter->upload, cudaStreamNonBlocking));
    TRY(cudaStreamCreateWithFlags(&sorter->work, cudaStreamNonBlocking));
    TRY(cudaStreamCreateWithFlags(&sorter->download, cudaStreamNonBlocking));
    TRY(create_event(&sorter->uploaded));
    for (int i = 0; i < LANES * COLUMNS; i++) {
        Buffer *buffer = &sorter->lanes[i / COLUMNS][i % COLUMNS];
        TRY(create_event(&buffer->downloaded));
        for (int piece = 0; piece < MOST_PIECES; piece++)
            TRY(create_event(&buffer->gathered[piece]));
    }
    sorter->pool = osort_pool_create(threads);
    if (!sorter->pool) return OVERLAP_SORT_NO_HOST_MEMORY;
    return osort_staging_create(&sorter->staging, sorter->pool, sorter->tuning.slot_bytes);
}

int osort_create(Sorter **sorter, struct overlap_sort_options options, Tuning tuning)
{
    *sorter = calloc(1, sizeof **sorter);
    if (!*sorter) return OVERLAP_SORT_NO_HOST_MEMORY;
    (*sorter)->tuning = tuning;
    (*sorter)->device_limit = options.device_limit ? options.device_limit : SIZE_MAX;

    int error = create_parts(*sorter, options.threads);
    if (error) {
        overlap_sorter_destroy(*sorter);
        *sorter = NULL;
        cudaGetLastError(); /* we report it; the caller's next launch check should not */
    }
    return error;
}

int overlap_sorter_create(Sorter **sorter, const struct overlap_sort_options *options)
{
    if (!sorter) return OVERLAP_SORT_NULL_ARGUMENT;
    return osort_create(sorter, options ? *options : (struct overlap_sort_options){0},
                        default_tuning);
}

void overlap_sorter_destroy(Sorter *sorter)
{
    if (!sorter) return;
    osort_staging_destroy(&sorter->staging);
    osort_pool_destroy(sorter->pool);
    for (int i = 0; i < LANES * COLUMNS; i++) {
        Buffer *buffer = &sorter->lanes[i / COLUMNS][i % COLUMNS];
        destroy_event(&buffer->downloaded);
        for (int piece = 0; piece < MOST_PIECES; piece++) destroy_event(&buffer->gathered[piece]);
    }
    destroy_event(&sorter->uploaded);
    if (sorter->upload) cudaStreamDestroy(sorter->upload);
    if (sorter->work) cudaStreamDestroy(sorter->work);
    if (sorter->download) cudaStreamDestroy(sorter->download);
    if (sorter->workspace) cudaFree(sorter->workspace);
    free(sorter->runs);
    free(sorter);
}

const char *overlap_sort_error_string(int error)
{
    switch (error) {
    case OVERLAP_SORT_OK: return "no error";
    case OVERLAP_SORT_NULL_ARGUMENT: return "the sorter or one of the arrays is NULL";
    case OVERLAP_SORT_BAD_KEY_TYPE: return "unknown key type";
    case OVERLAP_SORT_NO_VALUE_SIZE: return "values were given, but value_size is 0";
    case OVERLAP_SORT_TOO_LARGE: return "the arrays would be larger than the address space";
    case OVERLAP_SORT_ARRAYS_OVERLAP: return "an output overlaps another array";
    case OVERLAP_SORT_DEVICE_POINTER: return "an array is in device memory, not host memory";
    case OVERLAP_SORT_LIMIT_TOO_SMALL: return "the device memory limit is too small for one pair";
    case OVERLAP_SORT_NO_HOST_MEMORY: return "out of host memory";
    case cudaErrorMemoryAllocation: return "out of device memory or pinned memory";
    case cudaErrorInsufficientDriver: return "no NVIDIA driver, or one too old for this CUDA";
    default: return error > 0 ? cudaGetErrorString((cudaError_t)error) : "unknown error";
    }
}
