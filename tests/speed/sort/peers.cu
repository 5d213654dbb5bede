/* The peers in C++: Thrust as it is usually written, the fastest GPU sort that overlaps nothing,
 * and one core of the CPU. */
#include "tests/speed/sort/peers.h"

#include "common/errors.h"

#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <exception>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <vector>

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

void best_serial(void *argument)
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

Serial *serial_create(const Workload *work)
{
    Serial *serial = new Serial();
    serial->work = work;
    cub::DoubleBuffer<int> none;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(nullptr, serial->scratch_bytes, none, none,
                                               (int)work->row_length));
    /* One allocation is quicker than five. */
    size_t stride = (work->row_length + 63) / 64 * 64;
    CUDA_CHECK(cudaMalloc(&serial->buffers[0], 4 * stride * sizeof(int) + serial->scratch_bytes));
    for (int i = 1; i < 4; i++) serial->buffers[i] = serial->buffers[0] + i * stride;
    serial->scratch = serial->buffers[3] + stride;
    CUDA_CHECK(cudaStreamCreate(&serial->stream));
    return serial;
}

void serial_destroy(Serial *serial)
{
    CUDA_CHECK(cudaStreamDestroy(serial->stream));
    CUDA_CHECK(cudaFree(serial->buffers[0]));
    delete serial;
}

void best_serial_once(void *work)
{
    Serial *serial = serial_create((const Workload *)work);
    best_serial(serial);
    serial_destroy(serial);
}

double time_best_serial(const Workload *work)
{
    Serial *serial = serial_create(work);
    double ms = time_sort(work, "best serial", best_serial, serial);
    serial_destroy(serial);
    return ms;
}

/* A radix sort written for exactly these pairs. It is quicker than Thrust's on the host. */
static void cpu_radix_sort(void *argument)
{
    const Workload *work = (const Workload *)argument;
    const overlap_sort_arrays *host = &work->arrays;
    size_t count = work->row_length;
    static std::vector<uint64_t> memory;
    memory.resize(2 * count);
    uint64_t *from = memory.data(), *to = from + count;
    uint32_t next[4][256] = {};
    for (size_t i = 0; i < count; i++) {
        uint32_t key = ((const uint32_t *)host->keys)[i] ^ 0x80000000;
        from[i] = (uint64_t)((const uint32_t *)host->values)[i] << 32 | key;
        next[0][key & 255]++, next[1][key >> 8 & 255]++;
        next[2][key >> 16 & 255]++, next[3][key >> 24]++;
    }
    for (int digit = 0; digit < 4; digit++, std::swap(from, to)) {
        std::exclusive_scan(next[digit], next[digit] + 256, next[digit], 0U);
        for (size_t i = 0; i < count; i++) to[next[digit][from[i] >> 8 * digit & 255]++] = from[i];
    }
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)host->sorted_keys)[i] = (uint32_t)from[i] ^ 0x80000000;
        ((uint32_t *)host->sorted_values)[i] = (uint32_t)(from[i] >> 32);
    }
}

static void cpu_merge_sort(void *argument)
{
    const Workload *work = (const Workload *)argument;
    const overlap_sort_arrays *host = &work->arrays;
    std::vector<std::pair<int, int>> pairs(work->row_length);
    for (size_t i = 0; i < pairs.size(); i++)
        pairs[i] = {((const int *)host->keys)[i], ((const int *)host->values)[i]};
    std::stable_sort(pairs.begin(), pairs.end(), [](auto a, auto b) { return a.first < b.first; });
    for (size_t i = 0; i < pairs.size(); i++) {
        ((int *)host->sorted_keys)[i] = pairs[i].first;
        ((int *)host->sorted_values)[i] = pairs[i].second;
    }
}

double time_cpu_sort(const Workload *work)
{
    return std::min(time_sort(work, "a radix sort on the host", cpu_radix_sort, (void *)work),
                    time_sort(work, "std::stable_sort", cpu_merge_sort, (void *)work));
}
