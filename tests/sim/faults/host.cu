/* Ordinary host memory that is too small, and host functions that wait for the host. */
#include "faults.h"

#include <atomic>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

SCENARIO(malloc_without_sizeof_then_filled)
{
    int count = 100000, *host = (int *)malloc(bug ? count : count * sizeof(int));
    for (int i = 0; i < count; i++) host[i] = i; // out-of-bounds: malloc_without_sizeof_then_filled
    return host[count - 1] == count - 1;
}

SCENARIO(upload_overruns_calloc)
{
    int *host = (int *)calloc(bug ? 99 : 100, sizeof(int)), *device = blank_ints(100);
    cudaMemcpy(device, host, 400, cudaMemcpyHostToDevice); // out-of-bounds: upload_overruns_calloc
    return fetch(device + 99) == 0;
}

SCENARIO(download_into_middle_of_vector)
{
    std::vector<int> host(100);
    int *middle = &host[bug ? 51 : 50], *device = device_ints(50);
    cudaMemcpyAsync(middle, device, 200, cudaMemcpyDefault); // out-of-bounds: download_into_middle_of_vector
    cudaDeviceSynchronize();
    return host[99] == 49;
}

SCENARIO(grown_by_realloc)
{
    int *host = (int *)realloc(reallocarray(malloc(8), 3, 4), bug ? 396 : 400);
    cudaMemcpy(host, device_ints(100), 400, cudaMemcpyDeviceToHost); // out-of-bounds: grown_by_realloc
    return host[99] == 99;
}

SCENARIO(grown_by_the_library) // fine: grown_by_the_library
{
    size_t capacity = 8;
    char text[400], *line = (char *)malloc(capacity);
    memset(text, 1, sizeof text);
    getline(&line, &capacity, fmemopen(text, sizeof text, "r"));
    int *device = blank_ints(100);
    cudaMemcpy(device, line, 400, cudaMemcpyHostToDevice);
    return line[20] == 1 && fetch(device + 99) == 0x01010101;
}

SCENARIO(download_overruns_local)
{
    int host[4];
    cudaMemcpy(host, device_ints(5), bug ? 20 : 16, cudaMemcpyDeviceToHost); // out-of-bounds: download_overruns_local
    return host[3] == 3;
}

static __constant__ int coefficients[8];
SCENARIO(symbol_from_short_local)
{
    int host[4] = {1, 2, 3, 4};
    return cudaMemcpyToSymbol(coefficients, host, bug ? 32 : 16) == cudaSuccess; // out-of-bounds: symbol_from_short_local
}

static __attribute__((noinline)) void download(int *host, int count)
{
    cudaMemcpy(host, device_ints(count), count * sizeof(int), cudaMemcpyDeviceToHost);
}

static int in_a_global[50];
SCENARIO(helper_overruns_global)
{
    download(in_a_global + 10, bug ? 41 : 40); // out-of-bounds: helper_overruns_global
    return in_a_global[49] == 39;
}

SCENARIO(helper_overruns_frame)
{
    int host[50];
    download(host, bug ? 200 : 50); // out-of-bounds: helper_overruns_frame
    return host[49] == 49;
}

SCENARIO(download_through_wild_pointer)
{
    int one, *volatile host = bug ? (int *)0x12345678 : &one;    // NOLINT(performance-no-int-to-ptr)
    cudaMemcpy(host, device_ints(1), 4, cudaMemcpyDeviceToHost); // invalid-pointer: download_through_wild_pointer
    return *host == 0;
}

SCENARIO(host_divides_by_zero)
{
    volatile int threads = bug ? 0 : 32;
    return 64 / threads == 2; // crash: host_divides_by_zero
}

static __global__ void print_ok()
{
    printf("ok\n");
}
SCENARIO(output_in_another_stream)
{
    cudaStream_t stream = new_stream();
    print_ok<<<1, 1, 0, stream>>>(); // api-misuse: output_in_another_stream
    return cudaStreamSynchronize(bug ? new_stream() : stream) == cudaSuccess;
}

static __global__ void fill_heap(int *out)
{
    int *volatile own = (int *)malloc(1 << 20);
    *own = 5; // invalid-pointer: device_heap_is_full
    out[threadIdx.x] = *own;
    __syncthreads();
    free(own);
}
SCENARIO(device_heap_is_full)
{
    int *out = blank_ints(16);
    if (!bug) cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
    for (int i = 0; i < 3; i++) fill_heap<<<1, 16>>>(out);
    return fetch(out + 15) == 5;
}

SCENARIO(managed_set_and_copied) // fine: managed_set_and_copied
{
    int *managed;
    cudaMallocManaged(&managed, 32);
    cudaMemset(managed, 0, 32);
    bool cleared = managed[7] == 0;
    cudaMemcpy(managed, device_ints(8), 32, cudaMemcpyDeviceToDevice);
    bool copied = managed[7] == 7;
    int host[8] = {9};
    cudaMemcpy(managed, host, 32, cudaMemcpyHostToDevice);
    return cleared && copied && managed[0] == 9;
}

static __global__ void add_ten(int *values)
{
    values[threadIdx.x] += 10;
}

/* The work behind the gate must see what the host writes before it opens the gate. */
SCENARIO(host_function_waits_for_host) // fine: host_function_waits_for_host
{
    static sem_t gate;
    sem_init(&gate, 0, 0);
    cudaStream_t gated = new_stream(), follower = new_stream(), other = new_stream();
    cudaEvent_t uploaded = new_event();
    int *host = pinned_ints(8), *device = blank_ints(8);
    cudaLaunchHostFunc(
        gated, [](void *) { sem_wait(&gate); }, nullptr);
    cudaMemcpyAsync(device, host, 32, cudaMemcpyHostToDevice, gated);
    cudaEventRecord(uploaded, gated);
    cudaStreamWaitEvent(follower, uploaded);
    add_ten<<<1, 8, 0, follower>>>(device);
    bool held = cudaStreamQuery(follower) == cudaErrorNotReady && cudaStreamSynchronize(other) == cudaSuccess;
    host[3] = 100;
    sem_post(&gate);
    return held && fetch(device + 3) == 110;
}

/* Of a download that nothing wrote, the host fills some bytes itself. */
SCENARIO(whole_download_unwritten)
{
    unsigned char *host = (unsigned char *)pinned_ints(64);
    cudaMemcpy(host, blank_ints(64), 256, cudaMemcpyDeviceToHost);
    for (volatile int i = 0; i < (bug ? 160 : 256); i = i + 1) host[i] = 0xa3;
    return host[fetch(device_ints(1)) + 161] == 0xa3; // uninitialized: whole_download_unwritten
}
