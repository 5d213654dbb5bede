/* The two rings of chunks. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, for madvise */
#endif
#include "staging.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    PAGE = 4096,
    /* The threads work on at most this many chunks of one direction. Two keep them busy, and more
     * would make the other direction wait its turn for too long. */
    HOST_COPIES = 2,
};

/* Room for one chunk more than can be under way, since the end of the buffer may go unused. */
static size_t buffer_bytes(const Staging *staging)
{
    return (CHUNKS + 1) * staging->chunk_bytes;
}

static void touch_huge_page(void *memory, size_t i)
{
    for (size_t at = 0; at < HUGE_PAGE; at += PAGE) ((char *)memory)[i * HUGE_PAGE + at] = 0;
}

/* Most of cudaMallocHost's time goes on the system's clearing of new pages, one by one. It is
 * several times faster to have all our threads fetch huge pages, and then to pin those. */
static int allocate_pinned(Staging *staging, size_t bytes)
{
    bytes = round_up(bytes, HUGE_PAGE);
    char *memory = aligned_alloc(HUGE_PAGE, bytes);
    if (!memory) return cudaErrorMemoryAllocation;
    madvise(memory, bytes, MADV_HUGEPAGE); /* only advice */
    Tasks touches = {.function = touch_huge_page, .argument = memory, .count = bytes / HUGE_PAGE};
    osort_pool_add(staging->pool, &touches);
    osort_pool_finish(staging->pool, &touches);

    int error = cudaHostRegister(memory, bytes, cudaHostRegisterDefault);
    if (error)
        free(memory);
    else
        staging->memory = memory;
    return error;
}

static int open_ring(Ring *ring, char *buffer)
{
    ring->buffer = buffer;
    for (int i = 0; i < CHUNKS; i++)
        TRY(cudaEventCreateWithFlags(&ring->chunks[i].crossed, cudaEventDisableTiming));
    return cudaSuccess;
}

static void close_ring(Ring *ring)
{
    for (int i = 0; i < CHUNKS; i++)
        if (ring->chunks[i].crossed) cudaEventDestroy(ring->chunks[i].crossed);
    *ring = (Ring){.stream = ring->stream};
}

int osort_staging_open(Staging *staging, size_t chunk_bytes)
{
    staging->chunk_bytes = round_up(chunk_bytes, ALIGNMENT);
    TRY(allocate_pinned(staging, 2 * buffer_bytes(staging)));
    int error = open_ring(&staging->up, staging->memory);
    if (!error) error = open_ring(&staging->down, staging->memory + buffer_bytes(staging));
    if (error) osort_staging_close(staging);
    return error;
}

void osort_staging_close(Staging *staging)
{
    if (!staging->memory) return;
    close_ring(&staging->up);
    close_ring(&staging->down);
    cudaHostUnregister(staging->memory);
    free(staging->memory);
    staging->memory = NULL;
}

/* An event that reports an error counts as passed. The next CUDA call then meets that error. */
static bool has_crossed(const Chunk *chunk)
{
    return cudaEventQuery(chunk->crossed) != cudaErrorNotReady;
}

/* A new chunk takes over the entry of the one CHUNKS before it, which must have arrived. */
bool osort_room_to_upload(Staging *staging)
{
    Ring *up = &staging->up;
    return up->first_copies - up->second_copies < HOST_COPIES &&
           has_crossed(&up->chunks[up->first_copies % CHUNKS]);
}

bool osort_room_to_download(Staging *staging)
{
    Ring *down = &staging->down;
    return down->first_copies - down->second_copies < CHUNKS &&
           tasks_done(&down->chunks[down->first_copies % CHUNKS].host_copy.tasks);
}

/* Chunks go round the whole buffer even when they are short. A copy engine works at half speed on
 * memory that is still in some core's own cache, as a few addresses used over and over would be. */
static Chunk *new_chunk(const Staging *staging, Ring *ring, char *to, size_t bytes)
{
    if (ring->next_free + bytes > buffer_bytes(staging)) ring->next_free = 0;
    Chunk *chunk = &ring->chunks[ring->first_copies++ % CHUNKS];
    chunk->pinned = ring->buffer + ring->next_free;
    chunk->bytes = bytes;
    chunk->to = to;
    ring->next_free += round_up(bytes, ALIGNMENT);
    return chunk;
}

static int cross_link(const Ring *ring, const Chunk *chunk, char *to, const char *from)
{
    TRY(cudaMemcpyAsync(to, from, chunk->bytes, cudaMemcpyDefault, ring->stream));
    return cudaEventRecord(chunk->crossed, ring->stream);
}

static void start_host_copy(Pool *pool, const Ring *ring, Chunk *chunk, char *to,
                            const Stretch *from, size_t skip)
{
    chunk->host_copy = (HostCopy){.to = to,
                                  .from = from,
                                  .skip = skip,
                                  .bytes = chunk->bytes,
                                  .bypass_cache = ring->bypass_cache};
    osort_start_copy(pool, &chunk->host_copy);
}

void osort_start_upload(Staging *staging, char *device, const Stretch *from, size_t skip,
                        size_t bytes)
{
    Chunk *chunk = new_chunk(staging, &staging->up, device, bytes);
    start_host_copy(staging->pool, &staging->up, chunk, chunk->pinned, from, skip);
}

int osort_start_download(Staging *staging, char *to, const char *device, size_t bytes)
{
    Chunk *chunk = new_chunk(staging, &staging->down, to, bytes);
    return cross_link(&staging->down, chunk, chunk->pinned, device);
}

static int advance_uploads(Ring *up)
{
    Chunk *chunk = &up->chunks[up->second_copies % CHUNKS];
    if (ring_is_drained(up) || !tasks_done(&chunk->host_copy.tasks)) return cudaSuccess;
    up->second_copies++;
    return cross_link(up, chunk, chunk->to, chunk->pinned);
}

static int advance_downloads(Pool *pool, Ring *down)
{
    Chunk *chunk = &down->chunks[down->second_copies % CHUNKS];
    Chunk *earlier = &down->chunks[(down->second_copies + CHUNKS - HOST_COPIES) % CHUNKS];
    if (ring_is_drained(down) || !tasks_done(&earlier->host_copy.tasks)) return cudaSuccess;
    cudaError_t status = cudaEventQuery(chunk->crossed);
    if (status != cudaSuccess) return status == cudaErrorNotReady ? cudaSuccess : status;
    down->second_copies++;
    chunk->source = (Stretch){chunk->pinned, chunk->bytes};
    start_host_copy(pool, down, chunk, chunk->to, &chunk->source, 0);
    return cudaSuccess;
}

int osort_staging_advance(Staging *staging)
{
    TRY(advance_uploads(&staging->up));
    return advance_downloads(staging->pool, &staging->down);
}

static void stop_ring(Pool *pool, Ring *ring)
{
    for (int i = 0; i < CHUNKS; i++) osort_pool_finish(pool, &ring->chunks[i].host_copy.tasks);
    ring->second_copies = ring->first_copies;
}

void osort_staging_stop(Staging *staging)
{
    stop_ring(staging->pool, &staging->up);
    stop_ring(staging->pool, &staging->down);
}
