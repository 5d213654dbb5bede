/* The main route. A batch goes through three streams, one for each engine, joined by events:
 *
 *     upload    | keys  | values |
 *     work              |sort| gather keys | gather values
 *     download               | keys        | values        |
 *
 * Batches take turns in two lanes of buffers, so one uploads while the one before it downloads.
 * With pinned arrays the host only queues work; with ordinary ones it copies as it goes. */
#include "sorter.h"

/* Makes the work stream's later work wait for the uploads so far. */
static int await_uploads(Sorter *sorter)
{
    TRY(cudaEventRecord(sorter->uploaded, sorter->upload));
    return cudaStreamWaitEvent(sorter->work, sorter->uploaded, 0);
}

/* CUDA refuses a copy from an array that is pinned only in part, or in several pieces. Staging then
 * takes over, and meets and reports any more serious error. */
static bool copy_directly(char *to, const char *from, size_t bytes, cudaStream_t stream)
{
    if (cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream) == cudaSuccess) return true;
    cudaGetLastError();
    return false;
}

int osort_upload(Sorter *sorter, int column, char *device, const Range *parts, size_t part_count)
{
    Array from = sorter->job.from[column];
    size_t size = sorter->job.size[column];
    Stretch stretches[MOST_RUNS];
    size_t bytes = 0;
    for (size_t i = 0; i < part_count; i++) {
        stretches[i] = (Stretch){from.data + parts[i].first * size, length_of(parts[i]) * size};
        bytes += stretches[i].bytes;
    }
    if (!from.pinned || part_count > 1 ||
        !copy_directly(device, stretches[0].data, bytes, sorter->upload))
        TRY(osort_staging_upload(&sorter->staging, device, stretches, bytes, sorter->upload));
    return await_uploads(sorter);
}

/* A lone batch is gathered and downloaded in pieces, so that its download starts early. */
static size_t count_pieces(const Sorter *sorter, int column, size_t count)
{
    if (!sorter->lone_batch) return 1;
    if (count < (size_t)MOST_PIECES * MOST_PIECES) return 1; /* or a piece could be empty */
    return smaller(1 + count * sorter->job.size[column] / sorter->tuning.piece_bytes, MOST_PIECES);
}

/* Pieces grow as 1, 3, 5, 7...: the first is soon ready, and the gather stays ahead of the link. */
static Range piece_of(size_t count, size_t piece, size_t pieces)
{
    size_t whole = pieces * pieces;
    return (Range){count * piece * piece / whole, count * (piece + 1) * (piece + 1) / whole};
}

/* A download that starts inside one of the host's cache lines is up to a tenth slower all the way.
 * So a long one's first few bytes go separately. */
static bool download_directly(Sorter *sorter, char *to, const char *from, size_t bytes)
{
    size_t head = round_up((uintptr_t)to, 256) - (uintptr_t)to;
    if (bytes < sorter->tuning.align_bytes) head = 0;
    return (head == 0 || copy_directly(to, from, head, sorter->download)) &&
           copy_directly(to + head, from + head, bytes - head, sorter->download);
}

static int download(Sorter *sorter, int column, Buffer *buffer)
{
    size_t count = length_of(buffer->owed);
    if (count == 0) return OVERLAP_SORT_OK;
    Array array = sorter->job.to[column];
    size_t size = sorter->job.size[column];
    size_t pieces = count_pieces(sorter, column, count);

    for (size_t i = 0; i < pieces; i++) {
        Range piece = piece_of(count, i, pieces);
        char *to = array.data + (buffer->owed.first + piece.first) * size;
        const char *from = buffer->sorted + piece.first * size;
        size_t bytes = length_of(piece) * size;
        TRY(cudaStreamWaitEvent(sorter->download, buffer->gathered[i], 0));
        if (!array.pinned || !download_directly(sorter, to, from, bytes))
            TRY(osort_staging_download(&sorter->staging, to, from, bytes, sorter->download));
    }
    buffer->owed = (Range){0, 0};
    return cudaEventRecord(buffer->downloaded, sorter->download);
}

/* Uploads a batch's keys and sorts their tags, into one run or two. Sets *split to the length of
 * the first of two, or to 0. */
static int upload_and_order(Sorter *sorter, const Batch *batch, const Buffer *buffer, size_t *split)
{
    size_t count = length_of(batch->to);
    bool lone_row = sorter->lone_batch && count == batch->row_length;
    if (lone_row && count * sorter->job.size[KEYS] >= sorter->tuning.split_bytes)
        return osort_upload_long_row(sorter, buffer, count, split);
    *split = 0;
    TRY(osort_upload(sorter, KEYS, buffer->unsorted, batch->parts, batch->part_count));
    return osort_order(sorter, buffer->unsorted, count, batch->row_length);
}

/* Where there are two runs, their merge yields the sorted keys, and the places for the values. */
static int gather(Sorter *sorter, int column, Buffer *buffer, size_t count, size_t split)
{
    Move move = {buffer->sorted, buffer->unsorted, sorter->job.size[column]};
    uint32_t *places = split ? sorter->spare_tags.places : sorter->tags.places;
    size_t pieces = count_pieces(sorter, column, count);
    for (size_t i = 0; i < pieces; i++) {
        Range piece = piece_of(count, i, pieces);
        if (split && column == KEYS)
            TRY(osort_merge_keys(move, places, sorter->tags, piece, count, split, sorter->work));
        else
            TRY(osort_gather(&move, 1, places, piece, sorter->work));
        TRY(cudaEventRecord(buffer->gathered[i], sorter->work));
    }
    return OVERLAP_SORT_OK;
}

static Buffer *next_lane(Sorter *sorter)
{
    return sorter->lanes[sorter->batches_sent++ % (size_t)sorter->lane_count];
}

int osort_send(Sorter *sorter, const Batch *batch)
{
    bool lane_reused = sorter->batches_sent >= (size_t)sorter->lane_count;
    Buffer *lane = next_lane(sorter);
    size_t split = 0;
    for (int column = 0; column < sorter->job.columns; column++) {
        Buffer *buffer = &lane[column];
        /* The lane's last batch must be out of `unsorted` before we upload... */
        if (lane_reused) TRY(cudaStreamWaitEvent(sorter->upload, buffer->gathered[0], 0));
        if (column == KEYS)
            TRY(upload_and_order(sorter, batch, buffer, &split));
        else
            TRY(osort_upload(sorter, column, buffer->unsorted, batch->parts, batch->part_count));

        /* ...and out of `sorted` before we gather. */
        TRY(download(sorter, column, buffer));
        if (lane_reused) TRY(cudaStreamWaitEvent(sorter->work, buffer->downloaded, 0));
        TRY(gather(sorter, column, buffer, length_of(batch->to), split));

        /* A download to ordinary memory would hold the host until the sort ends. So that one stays
         * owed until the lane is needed again. */
        buffer->owed = batch->to;
        if (sorter->job.to[column].pinned) TRY(download(sorter, column, buffer));
    }
    return OVERLAP_SORT_OK;
}

int osort_send_rows(Sorter *sorter, Range pairs, size_t row_length)
{
    Batch batch = {&pairs, 1, pairs, row_length};
    return osort_send(sorter, &batch);
}

int osort_finish(Sorter *sorter)
{
    for (int i = 0; i < sorter->lane_count; i++) {
        Buffer *lane = next_lane(sorter);
        for (int column = 0; column < sorter->job.columns; column++)
            TRY(download(sorter, column, &lane[column]));
    }
    sorter->batches_sent = 0;
    TRY(osort_staging_flush(&sorter->staging));
    return cudaStreamSynchronize(sorter->download);
}
