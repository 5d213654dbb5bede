/* Chooses between a direct copy and staging, and keeps the chunks of both directions moving. */
#include "transfers.h"

#include <stdint.h>

enum { SMALLEST_CHUNK = 1 << 20 };

static bool is_staged(const Transfers *transfers, MemoryKind kind)
{
    return kind == ORDINARY && transfers->staging.memory;
}

/* A short transfer is cut up too, so that its two copies overlap, but not into chunks so small
 * that their CUDA calls cost more than that gains. */
static size_t chunk_bytes_for(const Transfers *transfers, size_t bytes)
{
    size_t most = transfers->staging.chunk_bytes;
    return smaller(round_up(larger(bytes / 4, SMALLEST_CHUNK), ALIGNMENT), most);
}

/* CUDA refuses a copy that leaves one pinned region, as in an array that was registered in pieces.
 * Halving finds the borders. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static int copy_directly(char *to, const char *from, size_t bytes, cudaStream_t stream)
{
    if (bytes == 0) return cudaSuccess;
    cudaError_t error = cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
    if (error != cudaErrorInvalidValue || bytes == 1) return error;
    cudaGetLastError();
    size_t half = bytes / 2;
    TRY(copy_directly(to, from, half, stream));
    return copy_directly(to + half, from + half, bytes - half, stream);
}

/* A download that starts inside one of the host's cache lines is up to a tenth slower all the way.
 * So a long one's first few bytes go separately. */
static int download_directly(const Transfers *transfers, const Download *download)
{
    cudaStream_t stream = transfers->staging.down.stream;
    size_t head = round_up((uintptr_t)download->to, ALIGNMENT) - (uintptr_t)download->to;
    if (download->kind != PINNED || download->bytes < transfers->align_bytes) head = 0;
    TRY(copy_directly(download->to, download->device, head, stream));
    return copy_directly(download->to + head, download->device + head, download->bytes - head,
                         stream);
}

/* Issues the next chunk of a download, or all of it if it is not staged. */
static int issue_some(Transfers *transfers, const Download *download)
{
    cudaStream_t stream = transfers->staging.down.stream;
    size_t done = transfers->issued_bytes;
    size_t bytes = download->bytes - done;
    if (done == 0) TRY(cudaStreamWaitEvent(stream, download->ready, 0));
    if (is_staged(transfers, download->kind)) {
        bytes = smaller(bytes, chunk_bytes_for(transfers, download->bytes));
        TRY(osort_start_download(&transfers->staging, download->to + done, download->device + done,
                                 bytes));
    } else {
        TRY(download_directly(transfers, download));
    }
    transfers->issued_bytes += bytes;
    if (transfers->issued_bytes < download->bytes) return cudaSuccess;
    transfers->issued++;
    transfers->issued_bytes = 0;
    return download->read ? cudaEventRecord(download->read, stream) : cudaSuccess;
}

/* The driver's own download to ordinary or managed memory may hold the host until it ends. So such
 * a download is issued only when `may_block`, and the uploads get ahead of it. */
static int issue_what_fits(Transfers *transfers, bool may_block)
{
    while (transfers->issued < transfers->queued) {
        const Download *next = &transfers->downloads[transfers->issued % MOST_DOWNLOADS];
        bool can_go = is_staged(transfers, next->kind) ? osort_room_to_download(&transfers->staging)
                                                       : next->kind == PINNED || may_block;
        if (!can_go) break;
        TRY(issue_some(transfers, next));
    }
    return cudaSuccess;
}

/* One turn of every wait: starts whatever can start, and lends the threads a hand. */
static int keep_moving(Transfers *transfers, bool may_block)
{
    osort_pool_help(transfers->staging.pool);
    TRY(osort_staging_advance(&transfers->staging));
    return issue_what_fits(transfers, may_block);
}

static int upload_staged(Transfers *transfers, char *device, size_t bytes)
{
    Staging *staging = &transfers->staging;
    size_t chunk_bytes = chunk_bytes_for(transfers, bytes);
    for (size_t done = 0; done < bytes; done += chunk_bytes) {
        while (!osort_room_to_upload(staging)) TRY(keep_moving(transfers, false));
        osort_start_upload(staging, device + done, transfers->stretches, done,
                           smaller(chunk_bytes, bytes - done));
    }
    while (!ring_is_drained(&staging->up)) TRY(keep_moving(transfers, false));
    return cudaSuccess;
}

int osort_upload(Transfers *transfers, char *device, size_t count, MemoryKind kind)
{
    bool staged = is_staged(transfers, kind);
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        Stretch from = transfers->stretches[i];
        if (!staged)
            TRY(copy_directly(device + bytes, from.data, from.bytes, transfers->staging.up.stream));
        bytes += from.bytes;
    }
    return staged ? upload_staged(transfers, device, bytes) : cudaSuccess;
}

int osort_queue_download(Transfers *transfers, Download download)
{
    transfers->downloads[transfers->queued++ % MOST_DOWNLOADS] = download;
    return issue_what_fits(transfers, false);
}

int osort_issue_downloads(Transfers *transfers, size_t count)
{
    if (transfers->issued < count) TRY(issue_what_fits(transfers, true));
    while (transfers->issued < count) TRY(keep_moving(transfers, true));
    return cudaSuccess;
}

int osort_finish_downloads(Transfers *transfers)
{
    Staging *staging = &transfers->staging;
    TRY(osort_issue_downloads(transfers, transfers->queued));
    while (!ring_is_drained(&staging->down)) TRY(keep_moving(transfers, true));
    osort_staging_stop(staging);
    return cudaStreamSynchronize(staging->down.stream);
}

void osort_abandon_transfers(Transfers *transfers)
{
    osort_staging_stop(&transfers->staging);
    cudaStreamSynchronize(transfers->staging.up.stream);
    cudaStreamSynchronize(transfers->staging.down.stream);
    transfers->issued = transfers->queued;
    transfers->issued_bytes = 0;
}
