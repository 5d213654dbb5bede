/* A small sort's cost lies in the number of steps and not in the bytes. Kernels can reach pinned
 * host memory, so here they do the copying too, both columns at once and all on one stream. */
#include "small.h"

#include "gather.h"
#include "order.h"

#include <string.h>

int osort_small(Sorter *sorter, size_t count, size_t row_length)
{
    const Job *job = &sorter->job;
    const int columns = job->columns;
    size_t column_bytes = round_up(sorter->tuning.small_bytes, ALIGNMENT);
    if (!sorter->small_buffer) {
        void *buffer;
        TRY(cudaMallocHost(&buffer, COLUMNS * column_bytes));
        sorter->small_buffer = buffer;
    }

    Move up[COLUMNS] = {0}, down[COLUMNS] = {0};
    for (int column = 0; column < columns; column++) {
        char *host = sorter->small_buffer + column * column_bytes;
        char *device = sorter->buffers[0][column].unsorted;
        memcpy(host, job->from[column].data, count * job->size[column]);
        up[column] = (Move){device, host, job->size[column]};
        down[column] = (Move){host, device, job->size[column]};
    }
    TRY(osort_gather(up, columns, NULL, (Range){0, count}, sorter->work));
    TRY(osort_order(sorter, up[KEYS].to, count, row_length));
    TRY(osort_gather(down, columns, sorter->tags.indices, (Range){0, count}, sorter->work));
    TRY(cudaStreamSynchronize(sorter->work));

    for (int column = 0; column < columns; column++)
        memcpy(job->to[column].data, down[column].to, count * job->size[column]);
    return OVERLAP_SORT_OK;
}
