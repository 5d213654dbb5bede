/* Times the copies alone. */
#include "ch05_overlap_sort/floor.h"

#include "common/buffers.h"
#include "common/errors.h"
#include "common/timer.h"

typedef struct {
    RoundTrip trips[2];
    bool whole;
    char *arriving, *leaving; /* on the device */
    cudaStream_t upload, download;
    cudaEvent_t uploaded;
} Copies;

static void copy_both_ways(void *argument)
{
    const Copies *copies = argument;
    size_t offset = 0;
    for (int i = 0; i < 2 && copies->trips[i].bytes > 0; i++) {
        RoundTrip trip = copies->trips[i];
        CUDA_CHECK(cudaMemcpyAsync(copies->arriving + offset, trip.from, trip.bytes,
                                   cudaMemcpyHostToDevice, copies->upload));
        if (copies->whole) {
            CUDA_CHECK(cudaEventRecord(copies->uploaded, copies->upload));
            CUDA_CHECK(cudaStreamWaitEvent(copies->download, copies->uploaded, 0));
        }
        CUDA_CHECK(cudaMemcpyAsync(trip.to, copies->leaving + offset, trip.bytes,
                                   cudaMemcpyDeviceToHost, copies->download));
        offset += trip.bytes;
    }
}

double copy_floor_ms(RoundTrip keys, RoundTrip values, bool whole, size_t repeats)
{
    size_t bytes = keys.bytes + values.bytes;
    Copies copies = {.trips = {keys, values}, .whole = whole};
    copies.arriving = device_array(bytes, 1);
    copies.leaving = device_array(bytes, 1);
    CUDA_CHECK(cudaMemset(copies.leaving, 0xff, bytes));
    CUDA_CHECK(cudaStreamCreate(&copies.upload));
    CUDA_CHECK(cudaStreamCreate(&copies.download));
    CUDA_CHECK(cudaEventCreateWithFlags(&copies.uploaded, cudaEventDisableTiming));

    copy_both_ways(&copies);
    double ms = median_host_ms(copy_both_ways, &copies, repeats);

    CUDA_CHECK(cudaEventDestroy(copies.uploaded));
    CUDA_CHECK(cudaStreamDestroy(copies.download));
    CUDA_CHECK(cudaStreamDestroy(copies.upload));
    CUDA_CHECK(cudaFree(copies.leaving));
    CUDA_CHECK(cudaFree(copies.arriving));
    return ms;
}
