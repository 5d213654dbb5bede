/* Makes and destroys a sorter. A new one holds only streams and events, which cost next to nothing,
 * so that a program with one array to sort pays only for what that sort needs. */
#include "sorter.h"

#include <limits.h>
#include <stdlib.h>

enum {
    FEW_THREADS = 8,           /* that cannot keep up with a PCIe 5 link in both directions */
    ONE_CORE_SORT = 256 << 10, /* bytes; one core copies them, and is quickest in its own cache */
    BRIEF_SORT = 64 << 20,     /* bytes; over before the threads get far ahead of the link */
};

/* Measured on an H100 and an H200 with PCIe 5. Speed changes slowly around each of them. */
const Tuning osort_default_tuning = {
    .small_bytes = 64 << 10,
    .tiny_bytes = 16 << 10,
    .radix_bytes = 1 << 20,
    .short_row = 16 << 10,
    .split_bytes = 16 << 20,
    .piece_bytes = 20 << 20,
    .align_bytes = 1 << 20,
    .batch_bytes = 16 << 20,
    .cached_bytes = 8 << 20,
    .chunk_bytes = 4 << 20,
    .pinning_bytes = 32 << 20,
    .most_pairs = INT_MAX,
    .most_segments = MOST_SEGMENTS,
};

static int create_event(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDisableTiming);
}

static void destroy_event(cudaEvent_t event)
{
    if (event) cudaEventDestroy(event);
}

/* Under WSL 2, and on older cards, the host may not touch managed memory while a kernel runs. */
static int find_managed_kind(Sorter *sorter)
{
    int device, concurrent;
    TRY(cudaGetDevice(&device));
    TRY(cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, device));
    sorter->managed_kind = concurrent ? ORDINARY : OFF_LIMITS;
    return OVERLAP_SORT_OK;
}

static int create_parts(Sorter *sorter)
{
    /* Non-blocking, so that the rest of the program's default-stream work does not hold us up. */
    TRY(cudaStreamCreateWithFlags(&sorter->upload, cudaStreamNonBlocking));
    sorter->context = osort_current_context();
    TRY(cudaStreamCreateWithFlags(&sorter->work, cudaStreamNonBlocking));
    TRY(cudaStreamCreateWithFlags(&sorter->download, cudaStreamNonBlocking));
    TRY(create_event(&sorter->uploaded));
    for (int i = 0; i < BUFFER_SETS * COLUMNS; i++) {
        Buffer *buffer = &sorter->buffers[i / COLUMNS][i % COLUMNS];
        TRY(create_event(&buffer->downloaded));
        for (int piece = 0; piece < MOST_PIECES; piece++)
            TRY(create_event(&buffer->gathered[piece]));
    }
    sorter->transfers.align_bytes = sorter->tuning.align_bytes;
    sorter->transfers.staging.pool = &sorter->pool;
    sorter->transfers.staging.up.stream = sorter->upload;
    sorter->transfers.staging.down.stream = sorter->download;
    return find_managed_kind(sorter);
}

int osort_create(Sorter **sorter, struct overlap_sort_options options, Tuning tuning)
{
    *sorter = calloc(1, sizeof **sorter);
    if (!*sorter) return OVERLAP_SORT_NO_HOST_MEMORY;
    if (options.device_limit == 0) options.device_limit = SIZE_MAX;
    (*sorter)->options = options;
    (*sorter)->tuning = tuning;

    int error = create_parts(*sorter);
    if (error) {
        osort_destroy(*sorter);
        *sorter = NULL;
        cudaGetLastError(); /* we report it; the caller's next launch check should not */
    }
    return error;
}

void osort_prepare_staging(Sorter *sorter, size_t bytes)
{
    Staging *staging = &sorter->transfers.staging;
    osort_pool_open(&sorter->pool, sorter->options.threads);
    size_t threads = sorter->pool.threads;

    /* The buffers must be larger than the threads' own caches together (see staging.c). */
    size_t share = smaller(larger(threads, 2), FEW_THREADS);
    if (!staging->memory &&
        osort_staging_open(staging, sorter->tuning.chunk_bytes / FEW_THREADS * share))
        cudaGetLastError();

    /* An engine reads fastest from the cache that the cores share, and slowest from a core's own.
     * A chunk gets from the one to the other only if it has to wait for the link. */
    staging->up.bypass_cache = threads <= FEW_THREADS || bytes <= BRIEF_SORT;
    staging->down.bypass_cache = bytes > sorter->tuning.cached_bytes;
    if (bytes <= ONE_CORE_SORT) staging->up.next_free = staging->down.next_free = 0;
}

void osort_destroy(Sorter *sorter)
{
    Context callers = osort_switch_context(sorter->context);
    osort_pool_close(&sorter->pool);
    osort_staging_close(&sorter->transfers.staging);
    for (int i = 0; i < BUFFER_SETS * COLUMNS; i++) {
        const Buffer *buffer = &sorter->buffers[i / COLUMNS][i % COLUMNS];
        destroy_event(buffer->downloaded);
        for (int piece = 0; piece < MOST_PIECES; piece++) destroy_event(buffer->gathered[piece]);
    }
    destroy_event(sorter->uploaded);
    if (sorter->upload) cudaStreamDestroy(sorter->upload);
    if (sorter->work) cudaStreamDestroy(sorter->work);
    if (sorter->download) cudaStreamDestroy(sorter->download);
    if (sorter->small_buffer) cudaFreeHost(sorter->small_buffer);
    if (sorter->workspace) cudaFree(sorter->workspace);
    free(sorter->segments);
    free(sorter);
    osort_switch_context(callers);
}
