/* Races between streams and with the host, and error codes that are never checked. */
#include "faults.h"

#include <assert.h>
#include <atomic>
#include <thread>
#include <vector>

static __global__ void scale(int *values, int first, int step)
{
    values[first + step * (int)threadIdx.x] *= 2;
}

static __global__ void copy_ints(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x];
}

static void upload(int *to, const int *from, cudaStream_t stream)
{
    cudaMemcpyAsync(to, from, 32 * sizeof(int), cudaMemcpyHostToDevice, stream);
}

SCENARIO(wait_before_record)
{
    cudaStream_t a = new_stream(), b = new_stream();
    cudaEvent_t ready = new_event();
    int *values = blank_ints(32);
    if (bug) cudaStreamWaitEvent(b, ready);
    upload(values, pinned_ints(32), a);
    cudaEventRecord(ready, a);
    if (!bug) cudaStreamWaitEvent(b, ready);
    scale<<<1, 32, 0, b>>>(values, 0, 1); // stream-race: wait_before_record
    return fetch(values + 3) == 6;
}

SCENARIO(reader_issued_first)
{
    cudaStream_t a = new_stream(), b = bug ? new_stream() : a;
    int *in = blank_ints(32), *out = blank_ints(32), *host = pinned_ints(32);
    if (!bug) upload(in, host, a);
    copy_ints<<<1, 32, 0, b>>>(out, in); // stream-race: reader_issued_first
    upload(in, host, a);
    return fetch(out + 3) == 3;
}

SCENARIO(buffer_refilled_while_read)
{
    cudaStream_t copies = new_stream(), work = new_stream();
    cudaEvent_t full = new_event(), empty = new_event();
    int *host = pinned_ints(64), *buffer = blank_ints(32), *out = blank_ints(64);
    for (int at = 0; at < 64; at += 32) {
        if (!bug) cudaStreamWaitEvent(copies, empty);
        upload(buffer, host + at, copies); // stream-race: buffer_refilled_while_read
        cudaEventRecord(full, copies);
        cudaStreamWaitEvent(work, full);
        copy_ints<<<1, 32, 0, work>>>(out + at, buffer);
        cudaEventRecord(empty, work);
    }
    return fetch(out + 40) == 40;
}

SCENARIO(interleaved_elements)
{
    int *values = device_ints(100);
    scale<<<1, 32, 0, new_stream()>>>(values, 0, 2);
    scale<<<1, 32, 0, new_stream()>>>(values, 1, bug ? 3 : 2); // stream-race: interleaved_elements
    return fetch(values + 63) == 126;
}

SCENARIO(columns_in_two_streams)
{
    int *device = blank_ints(64), *host = pinned_ints(64);
    for (int side = 0; side < 8; side += 4)
        cudaMemcpy2DAsync(device + side - (bug && side), 32, host + side, 32, 16, 8, // stream-race: columns_in_two_streams
                          cudaMemcpyHostToDevice, new_stream());
    return fetch(device + 63) == 63;
}

SCENARIO(blocking_copy_is_only_staged)
{
    std::vector<int> host(32, 4);
    int *values = blank_ints(32);
    cudaStream_t stream = new_stream(bug ? cudaStreamNonBlocking : 0);
    cudaMemcpy(values, host.data(), 128, cudaMemcpyHostToDevice);
    host[0] = 5;
    scale<<<1, 32, 0, stream>>>(values, 0, 1); // stream-race: blocking_copy_is_only_staged
    cudaStreamSynchronize(stream);
    return fetch(values) == 8;
}

SCENARIO(freed_in_another_stream)
{
    cudaStream_t a = new_stream();
    int *values, *out = blank_ints(32);
    cudaMallocAsync(&values, 128, a);
    cudaMemsetAsync(values, 0, 128, a);
    copy_ints<<<1, 32, 0, a>>>(out, values);
    cudaFreeAsync(values, bug ? new_stream() : a); // stream-race: freed_in_another_stream
    return fetch(out) == 0;
}

SCENARIO(right_only_by_free)
{
    cudaStream_t a = new_stream(), b = new_stream();
    int *values = device_ints(32), *spare = blank_ints(1);
    scale<<<1, 32, 0, a>>>(values, 0, 1);
    cudaFree(spare);
    scale<<<1, 32, 0, bug ? b : a>>>(values, 0, 1); // warning stream-race: right_only_by_free
    return fetch(values + 1) == 4;
}

static int *start_download(cudaStream_t stream)
{
    int *host = pinned_ints(64);
    cudaMemcpyAsync(host, device_ints(64) + 32, 128, cudaMemcpyDeviceToHost, stream);
    return host;
}

SCENARIO(waited_for_wrong_stream)
{
    cudaStream_t a = new_stream(), b = new_stream();
    int *host = start_download(a);
    host[32] = host[63]; /* the other half is free to use */
    cudaStreamSynchronize(bug ? b : a);
    return host[0] == 32; // host-race: waited_for_wrong_stream
}

SCENARIO(query_is_not_a_wait)
{
    cudaStream_t stream = new_stream();
    int *host = start_download(stream);
    while (cudaStreamQuery(stream) == cudaErrorNotReady && !bug) continue;
    return host[0] == 32; // host-race: query_is_not_a_wait
}

SCENARIO(destroy_is_not_a_wait)
{
    cudaStream_t stream = new_stream();
    int *host = start_download(stream);
    cudaStreamDestroy(stream);
    if (!bug) cudaDeviceSynchronize();
    return host[0] == 32; // host-race: destroy_is_not_a_wait
}

SCENARIO(registered_memory)
{
    std::vector<int> host(32, 1);
    int *values = blank_ints(32);
    cudaHostRegister(host.data(), 128, 0);
    upload(values, host.data(), 0);
    if (!bug) cudaStreamSynchronize(0);
    host[5] = 2; // host-race: registered_memory
    cudaHostUnregister(host.data());
    return fetch(values + 5) == 1;
}

SCENARIO(pageable_download)
{
    std::vector<int> host(32);
    cudaMemcpyAsync(host.data(), device_ints(32), 128, cudaMemcpyDeviceToHost);
    if (!bug) cudaDeviceSynchronize();
    return host[9] == 9; // warning host-race: pageable_download
}

static void double_first(void *values)
{
    *(int *)values *= 2;
}
SCENARIO(host_function_in_wrong_stream)
{
    cudaStream_t stream = new_stream();
    int *host = start_download(stream);
    cudaLaunchHostFunc(bug ? new_stream() : stream, double_first, host); // stream-race: host_function_in_wrong_stream
    cudaDeviceSynchronize();
    return host[0] == 64;
}

SCENARIO(host_function_signals) // fine: host_function_signals
{
    static std::atomic<bool> done;
    cudaStream_t stream = new_stream();
    int *host = start_download(stream);
    cudaLaunchHostFunc(
        stream, [](void *) { done = true; }, nullptr);
    while (!done) continue;
    return host[0] == 32;
}

SCENARIO(two_host_threads)
{
    int *values = device_ints(64);
    auto work = [=](int first) {
        scale<<<1, 32, 0, cudaStreamPerThread>>>(values, first, 1); // stream-race: two_host_threads
    };
    std::thread a(work, 0), b(work, bug ? 16 : 32);
    a.join();
    b.join();
    return fetch(values + 63) == 126;
}

SCENARIO(dead_stream)
{
    cudaStream_t stream = new_stream();
    int *values = device_ints(32);
    if (bug) cudaStreamDestroy(stream);
    scale<<<1, 32, 0, stream>>>(values, 0, 1); // api-misuse: dead_stream
    return fetch(values + 1) == 2;
}

SCENARIO(swapped_direction)
{
    int host = 3, *device = blank_ints(1);
    cudaMemcpy(device, &host, 4, bug ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice); // api-misuse: swapped_direction
    if (!bug && (cudaMemcpy(&host, device, 4, cudaMemcpyHostToDevice) == cudaSuccess || !cudaGetLastError())) return false;
    return fetch(device) == 3;
}

SCENARIO(empty_grid)
{
    int *values = blank_ints(32);
    copy_ints<<<0, 32>>>(values, values); // api-misuse: empty_grid
    if (bug) return cudaDeviceSynchronize() == cudaSuccess && fetch(values) == 0;
    return cudaGetLastError() != cudaSuccess;
}

SCENARIO(allocation_fails)
{
    int *values;
    if (!bug) return cudaMalloc(&values, (size_t)1 << 40) == cudaErrorMemoryAllocation;
    cudaMalloc(&values, (size_t)1 << 40); // api-misuse: allocation_fails
    scale<<<1, 32>>>(values, 0, 1);
    return true;
}

SCENARIO(event_never_recorded)
{
    float ms;
    cudaEventElapsedTime(&ms, new_event(), new_event()); // api-misuse: event_never_recorded
    return bug || cudaGetLastError() == cudaErrorInvalidResourceHandle;
}

static __global__ void insist(int claim)
{
    __syncthreads();
    assert(claim); // api-misuse: assertion_unchecked
}
SCENARIO(assertion_unchecked)
{
    insist<<<2, 32>>>(0);
    if (!bug) return cudaDeviceSynchronize() == cudaErrorAssert;
    cudaDeviceSynchronize();
    return true;
}

SCENARIO(dropped_after_a_label)
{
    int host = 3, *device = blank_ints(1);
    cudaError_t kept = !device ? cudaSuccess : cudaMemcpy(device, &host, 4, cudaMemcpyDefault);
    cudaMemcpyKind kind = bug ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
    switch (host) {
    case 3:
        cudaMemcpy(device, &host, 4, kind); // api-misuse: dropped_after_a_label
        return kept == cudaSuccess && fetch(device) == 3;
    default: return false;
    }
}

/* The racing column is neither the first nor the last of a long row of copies. */
SCENARIO(one_of_many_columns)
{
    enum { COLUMNS = 50, PITCH = COLUMNS * sizeof(int) };
    cudaStream_t a = new_stream(), b = bug ? new_stream() : a;
    int *matrix = blank_ints(2 * COLUMNS), *host = pinned_ints(2), *out = blank_ints(1);
    for (int column = 0; column < COLUMNS; column++)
        cudaMemcpy2DAsync(matrix + column, PITCH, host, 4, 4, 2, cudaMemcpyDefault, a);
    copy_ints<<<1, 1, 0, b>>>(out, matrix + COLUMNS + 40); // stream-race: one_of_many_columns
    return fetch(out) == 1;
}
