/* The two CUDA peers: Thrust as it is usually written, and the fastest sort that overlaps nothing.
 */
#include "tests/speed/sort/peers.h"

#include "common/errors.h"

#include <cub/device/device_radix_sort.cuh>
#include <exception>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

static void plain_thrust(void *argument)
{
    const Workload *work = (const Workload *)argument;
    const int *keys = (const int *)work->arrays.keys;
    const int *values = (const int *)work->arrays.values;
    try {
        thrust::device_vector<int> device_keys(keys, keys + work->row_length);
        thrust::device_vector<int> device_values(values, values + work->row_length);
        thrust::stable_sort_by_key(device_keys.begin(), device_keys.end(), device_values.begin());
        thrust::copy(device_keys.begin(), device_keys.end(), (int *)work->arrays.sorted_keys);
        thrust::copy(device_values.begin(), device_values.end(), (int *)work->arrays.sorted_values);
    } catch (const std::exception &error) {
        die("plain Thrust: %s", error.what());
    }
}

double time_plain_thrust(const Workload *work)
{
    return time_sort(work, "plain Thrust", plain_thrust, (void *)work);
}

/* CUB is the library under Thrust. Called directly, it need not copy its result back, and the host
 * waits only once. */
struct Serial {
    const Workload *work;
    cudaStream_t stream;
    int *buffers[4];
    void *scratch;
    size_t scratch_bytes;
};

static void best_serial(void *argument)
{
    Serial *serial = (Serial *)argument;
    const overlap_sort_arrays *host = &serial->work->arrays;
    int count = (int)serial->work->row_length;
    size_t bytes = count * sizeof(int);
    cudaStream_t stream = serial->stream;
    cub::DoubleBuffer<int> keys(serial->buffers[0], serial->buffers[1]);
    cub::DoubleBuffer<int> values(serial->buffers[2], serial->buffers[3]);

    CUDA_CHECK(cudaMemcpyAsync(keys.Current(), host->keys, bytes, cudaMemcpyHostToDevice, stream));
    CUDA_CHECK(
        cudaMemcpyAsync(values.Current(), host->values, bytes, cudaMemcpyHostToDevice, stream));
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(serial->scratch, serial->scratch_bytes, keys, values,
                                               count, 0, 32, stream));
    CUDA_CHECK(
        cudaMemcpyAsync(host->sorted_keys, keys.Current(), bytes, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaMemcpyAsync(host->sorted_values, values.Current(), bytes, cudaMemcpyDeviceToHost,
                               stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
}

double time_best_serial(const Workload *work)
{
    Serial serial = {};
    serial.work = work;
    cub::DoubleBuffer<int> none;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(nullptr, serial.scratch_bytes, none, none,
                                               (int)work->row_length));
    CUDA_CHECK(cudaMalloc(&serial.scratch, serial.scratch_bytes));
    for (int *&buffer : serial.buffers)
        CUDA_CHECK(cudaMalloc(&buffer, work->row_length * sizeof(int)));
    CUDA_CHECK(cudaStreamCreate(&serial.stream));

    double ms = time_sort(work, "best serial", best_serial, &serial);

    CUDA_CHECK(cudaStreamDestroy(serial.stream));
    for (int *buffer : serial.buffers) CUDA_CHECK(cudaFree(buffer));
    CUDA_CHECK(cudaFree(serial.scratch));
    return ms;
}
