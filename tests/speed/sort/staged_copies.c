/* Keys up, then values up beside keys down, then values down, through the library's staging. */
#include "tests/speed/sort/staged_copies.h"

#include "ch05_overlap_sort/lib/sorter.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/repeats.h"
#include "common/lab/verify.h"
#include "tests/speed/sort/timing.h"

#include <string.h>

typedef struct {
    Sorter *sorter;
    const char *from[COLUMNS];
    char *to[COLUMNS], *device;
    size_t bytes; /* of a column */
} Copies;

static void copy_up_and_down(void *argument)
{
    const Copies *copies = argument;
    Transfers *transfers = &copies->sorter->transfers;
    for (int column = 0; column < COLUMNS; column++) {
        char *device = copies->device + column * copies->bytes;
        cudaEvent_t uploaded = copies->sorter->buffers[0][column].gathered[0];
        transfers->stretches[0] = (Stretch){copies->from[column], copies->bytes};
        CUDA_CHECK(osort_upload(transfers, device, 1, ORDINARY));
        CUDA_CHECK(cudaEventRecord(uploaded, copies->sorter->upload));
        Download download = {copies->to[column], ORDINARY, device, copies->bytes, uploaded, NULL};
        CUDA_CHECK(osort_queue_download(transfers, download));
    }
    CUDA_CHECK(osort_finish_downloads(transfers));
}

double time_staged_copies(const Workload *work, unsigned threads)
{
    const struct overlap_sort_arrays *host = &work->arrays;
    Copies copies = {
        .sorter = make_sorter(0, threads),
        .from = {host->keys, host->values},
        .to = {host->sorted_keys, host->sorted_values},
        .device = device_array(workload_bytes(work), 1),
        .bytes = workload_bytes(work) / COLUMNS,
    };
    osort_prepare_staging(copies.sorter, workload_bytes(work));
    CUDA_CHECK(cudaDeviceSynchronize());
    copy_up_and_down(&copies);
    double ms = median_host_ms(copy_up_and_down, &copies, 5);
    for (int column = 0; column < COLUMNS; column++)
        verify(memcmp(copies.to[column], copies.from[column], copies.bytes) == 0,
               "staged copies: the data has changed");
    CUDA_CHECK(cudaFree(copies.device));
    overlap_sorter_destroy(copies.sorter);
    return ms;
}
