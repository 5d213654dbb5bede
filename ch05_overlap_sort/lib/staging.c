/* The ring of pinned slots. */
#include "sorter.h"

int osort_staging_create(Staging *staging, Pool *pool, size_t slot_bytes)
{
    void *memory;
    TRY(cudaMallocHost(&memory, SLOTS * slot_bytes));
    staging->pool = pool;
    staging->slot_bytes = slot_bytes;
    for (size_t i = 0; i < SLOTS; i++) {
        Slot *slot = &staging->slots[i];
        slot->memory = (char *)memory + i * slot_bytes;
        slot->piece.data = slot->memory;
        TRY(cudaEventCreateWithFlags(&slot->copied, cudaEventDisableTiming));
    }
    return OVERLAP_SORT_OK;
}

void osort_staging_destroy(Staging *staging)
{
    for (int i = 0; i < SLOTS; i++)
        if (staging->slots[i].copied) cudaEventDestroy(staging->slots[i].copied);
    if (staging->slots[0].memory) cudaFreeHost(staging->slots[0].memory);
}

/* The pool must be idle, and the piece must have arrived. */
static void start_emptying(Staging *staging, Slot *slot)
{
    staging->copy =
        (HostCopy){slot->owed_to, &slot->piece, 0, slot->piece.bytes, staging->bypass_cache};
    osort_start_copy(staging->pool, &staging->copy);
    slot->owed_to = NULL;
}

/* Gives the pool something to do while this thread makes CUDA calls. */
static void work_ahead(Staging *staging)
{
    Slot *slot = &staging->slots[staging->oldest];
    if (slot->owed_to && cudaEventQuery(slot->copied) == cudaSuccess) start_emptying(staging, slot);
}

/* Waits until the oldest slot is free, and makes it the newest. */
static int take_slot(Staging *staging, Slot **taken)
{
    Slot *slot = *taken = &staging->slots[staging->oldest];
    staging->oldest = (staging->oldest + 1) % SLOTS;
    osort_pool_finish(staging->pool);
    TRY(cudaEventSynchronize(slot->copied));
    if (slot->owed_to) start_emptying(staging, slot);
    osort_pool_finish(staging->pool);
    return OVERLAP_SORT_OK;
}

/* A piece goes after the slot's last one if there is room. A copy engine runs at half speed on
 * memory that is still in a core's own cache, as the same few addresses, used over and over, would
 * be. For a tiny piece that matters less than the core's own speed. */
static char *place_piece(const Staging *staging, Slot *slot, size_t bytes)
{
    size_t start = round_up((size_t)(slot->piece.data - slot->memory) + slot->piece.bytes, 256);
    if (start + bytes > staging->slot_bytes || bytes <= staging->slot_bytes / 64) start = 0;
    char *piece = slot->memory + start;
    slot->piece = (Stretch){piece, bytes};
    return piece;
}

int osort_staging_upload(Staging *staging, char *device, const Stretch *from, size_t bytes,
                         cudaStream_t stream)
{
    for (size_t done = 0; done < bytes; done += staging->slot_bytes) {
        size_t length = smaller(staging->slot_bytes, bytes - done);
        Slot *slot;
        TRY(take_slot(staging, &slot));
        char *piece = place_piece(staging, slot, length);
        staging->copy = (HostCopy){piece, from, done, length, false};
        osort_start_copy(staging->pool, &staging->copy);
        osort_pool_finish(staging->pool);

        work_ahead(staging);
        TRY(cudaMemcpyAsync(device + done, piece, length, cudaMemcpyHostToDevice, stream));
        TRY(cudaEventRecord(slot->copied, stream));
    }
    return OVERLAP_SORT_OK;
}

int osort_staging_download(Staging *staging, char *to, const char *device, size_t bytes,
                           cudaStream_t stream)
{
    for (size_t done = 0; done < bytes; done += staging->slot_bytes) {
        size_t length = smaller(staging->slot_bytes, bytes - done);
        Slot *slot;
        TRY(take_slot(staging, &slot));
        char *piece = place_piece(staging, slot, length);

        work_ahead(staging);
        TRY(cudaMemcpyAsync(piece, device + done, length, cudaMemcpyDeviceToHost, stream));
        TRY(cudaEventRecord(slot->copied, stream));
        slot->owed_to = to + done;
    }
    return OVERLAP_SORT_OK;
}

int osort_staging_flush(Staging *staging)
{
    Slot *slot;
    for (int i = 0; i < SLOTS; i++) TRY(take_slot(staging, &slot));
    return OVERLAP_SORT_OK;
}

void osort_staging_forget(Staging *staging)
{
    osort_pool_finish(staging->pool);
    for (int i = 0; i < SLOTS; i++) staging->slots[i].owed_to = NULL;
}
