/* The copies alone. */
#include "floor.h"

#include "common/errors.h"
#include "common/lab/buffers.h"

#include <stdlib.h>

struct Floor {
    RoundTrip trips[2];
    bool whole;
    char *arriving, *leaving; /* on the device */
    cudaStream_t upload, download;
    cudaEvent_t uploaded;
};

void floor_copy(void *argument)
{
    const Floor *floor = argument;
    size_t offset = 0;
    for (int i = 0; i < 2 && floor->trips[i].bytes > 0; i++) {
        RoundTrip trip = floor->trips[i];
        CUDA_CHECK(cudaMemcpyAsync(floor->arriving + offset, trip.from, trip.bytes,
                                   cudaMemcpyHostToDevice, floor->upload));
        if (floor->whole) {
            CUDA_CHECK(cudaEventRecord(floor->uploaded, floor->upload));
            CUDA_CHECK(cudaStreamWaitEvent(floor->download, floor->uploaded, 0));
        }
        CUDA_CHECK(cudaMemcpyAsync(trip.to, floor->leaving + offset, trip.bytes,
                                   cudaMemcpyDeviceToHost, floor->download));
        offset += trip.bytes;
    }
}

Floor *floor_create(RoundTrip keys, RoundTrip values, bool whole)
{
    size_t bytes = keys.bytes + values.bytes;
    Floor *floor = host_array(1, sizeof *floor);
    *floor = (Floor){.trips = {keys, values}, .whole = whole};
    floor->arriving = device_array(bytes, 1);
    floor->leaving = device_array(bytes, 1);
    CUDA_CHECK(cudaMemset(floor->leaving, 0xff, bytes));
    CUDA_CHECK(cudaStreamCreate(&floor->upload));
    CUDA_CHECK(cudaStreamCreate(&floor->download));
    CUDA_CHECK(cudaEventCreateWithFlags(&floor->uploaded, cudaEventDisableTiming));
    floor_copy(floor); /* to warm up */
    CUDA_CHECK(cudaDeviceSynchronize());
    return floor;
}

void floor_destroy(Floor *floor)
{
    CUDA_CHECK(cudaEventDestroy(floor->uploaded));
    CUDA_CHECK(cudaStreamDestroy(floor->download));
    CUDA_CHECK(cudaStreamDestroy(floor->upload));
    CUDA_CHECK(cudaFree(floor->leaving));
    CUDA_CHECK(cudaFree(floor->arriving));
    free(floor);
}
