/* A batch goes through three streams, one for each engine, joined by events:
 *
 *     upload    | keys  | values |
 *     work              |sort| gather keys | gather values
 *     download               | keys        | values        |
 *
 * Batches take turns in two sets of buffers, so one uploads while the one before it downloads.
 * With pinned arrays the host only queues work; with ordinary ones it copies as it goes. */
#include "pipeline.h"

#include "gather.h"
#include "merge_sort.h"
#include "order.h"

/* Uploads ranges of a column, joined end to end, and makes the work stream wait for them. */
static int upload(Sorter *sorter, int column, char *device, const Range *ranges, size_t count)
{
    Array from = sorter->job.from[column];
    size_t size = sorter->job.size[column];
    for (size_t i = 0; i < count; i++)
        sorter->transfers.stretches[i] =
            (Stretch){from.data + ranges[i].first * size, length_of(ranges[i]) * size};
    TRY(osort_upload(&sorter->transfers, device, count, from.kind));
    TRY(cudaEventRecord(sorter->uploaded, sorter->upload));
    return cudaStreamWaitEvent(sorter->work, sorter->uploaded, 0);
}

/* Uploads a batch's keys and sorts their tags, into one segment or two. Sets *split to the length
 * of the first of two, or to 0. */
static int upload_and_order(Sorter *sorter, const Batch *batch, char *keys, size_t *split)
{
    size_t count = length_of(batch->to);
    size_t size = sorter->job.size[KEYS];
    bool lone_row = sorter->lone_batch && count == batch->row_length;
    if (!lone_row || count * size < sorter->tuning.split_bytes) {
        *split = 0;
        TRY(upload(sorter, KEYS, keys, batch->from, batch->range_count));
        return osort_order(sorter, keys, count, batch->row_length);
    }
    for (size_t i = 0; length_of(osort_part(count, i)) > 0; i++) {
        Range part = osort_part(count, i);
        TRY(upload(sorter, KEYS, keys + part.first * size, &part, 1));
        TRY(osort_order_part(sorter, keys, count, part));
        *split = part.first;
    }
    return OVERLAP_SORT_OK;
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

/* Where there are two segments, their merge yields the sorted keys, and the values' indices. */
static int gather(Sorter *sorter, int column, const Buffer *buffer, Range piece, size_t count,
                  size_t split)
{
    Move move = {buffer->sorted, buffer->unsorted, sorter->job.size[column]};
    uint32_t *indices = split ? sorter->spare_tags.indices : sorter->tags.indices;
    if (split && column == KEYS)
        return osort_merge_keys(move, indices, sorter->tags, piece, count, split, sorter->work);
    return osort_gather(&move, 1, indices, piece, sorter->work);
}

static int gather_and_download(Sorter *sorter, int column, Buffer *buffer, Range to, size_t split)
{
    Array array = sorter->job.to[column];
    size_t size = sorter->job.size[column];
    size_t pieces = count_pieces(sorter, column, length_of(to));
    for (size_t i = 0; i < pieces; i++) {
        Range piece = piece_of(length_of(to), i, pieces);
        TRY(gather(sorter, column, buffer, piece, length_of(to), split));
        TRY(cudaEventRecord(buffer->gathered[i], sorter->work));
        Download download = {
            .to = array.data + (to.first + piece.first) * size,
            .kind = array.kind,
            .device = buffer->sorted + piece.first * size,
            .bytes = length_of(piece) * size,
            .ready = buffer->gathered[i],
            .read = sorter->lone_batch ? NULL : buffer->downloaded,
        };
        TRY(osort_queue_download(&sorter->transfers, download));
    }
    buffer->downloads = sorter->transfers.queued;
    return OVERLAP_SORT_OK;
}

int osort_send(Sorter *sorter, const Batch *batch)
{
    bool reused = sorter->batches_sent >= (size_t)sorter->set_count;
    Buffer *set = sorter->buffers[sorter->batches_sent++ % (size_t)sorter->set_count];
    size_t split = 0;
    for (int column = 0; column < sorter->job.columns; column++) {
        Buffer *buffer = &set[column];
        /* The buffer's last batch must be out of `unsorted` before we upload... */
        if (reused) TRY(cudaStreamWaitEvent(sorter->upload, buffer->gathered[0], 0));
        if (column == KEYS)
            TRY(upload_and_order(sorter, batch, buffer->unsorted, &split));
        else
            TRY(upload(sorter, column, buffer->unsorted, batch->from, batch->range_count));

        /* ...and out of `sorted` before we gather. */
        TRY(osort_issue_downloads(&sorter->transfers, buffer->downloads));
        if (reused) TRY(cudaStreamWaitEvent(sorter->work, buffer->downloaded, 0));
        TRY(gather_and_download(sorter, column, buffer, batch->to, split));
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
    sorter->batches_sent = 0;
    return osort_finish_downloads(&sorter->transfers);
}
