/* The programs of test_host.c, chosen by name. Each returns 0 if all was well. */
#include <chrono>
#include <nvtx3/nvToolsExt.h>
#include <poll.h>
#include <stdio.h>
#include <string>
#include <vector>

static __global__ void store(int *at, int value)
{
    *at = value;
}

static int fetch(const int *device)
{
    int value = 0;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

static int many_allocations(bool overruns)
{
    std::vector<int *> buffers(100000); /* more than Linux allows mappings */
    for (int *&buffer : buffers)
        if (cudaMalloc(&buffer, 40) != cudaSuccess || (size_t)buffer % 256 != 0) return 1;
    store<<<1, 1>>>(buffers.back() + (overruns ? 10 : 9), 7);
    int got = fetch(buffers.back() + 9);
    for (int *buffer : buffers) cudaFree(buffer);
    return got != 7;
}

static int large_allocations()
{
    for (int i = 0; i < 4000; i++) { /* enough to go right round the arena */
        int *buffer;
        if (cudaMalloc(&buffer, 1 << 30) != cudaSuccess) return 1;
        cudaFree(buffer);
    }
    return 0;
}

static int managed_beyond_the_card()
{
    size_t free_bytes, total;
    int *managed;
    cudaMemGetInfo(&free_bytes, &total);
    if (cudaMallocManaged(&managed, 2 * total) != cudaSuccess) return 1;
    int *last = managed + 2 * total / sizeof(int) - 1;
    store<<<1, 1>>>(last, 7);
    cudaDeviceSynchronize();
    return *last != 7 || cudaFree(managed) != cudaSuccess;
}

static double now_ms()
{
    auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(now).count();
}

/* No processor makes 20 million dependent steps in a ms. */
static int arithmetic_takes_time()
{
    double start = now_ms(), x = start;
    for (int i = 0; i < 20000000; i++) x = x * 0.5 + 1;
    return x != 2 || now_ms() - start < 1;
}

static int waiting_loop_ends()
{
    for (double start = now_ms(); now_ms() - start < 100;) poll(nullptr, 0, 1);
    return 0;
}

static int two_faulty_lines()
{
    cudaStream_t a, b;
    int *device, *host;
    cudaStreamCreate(&a), cudaStreamCreate(&b), cudaMalloc(&device, 4), cudaMallocHost(&host, 4);
    for (int i = 0; i < 50; i++) {
        store<<<1, 1, 0, a>>>(device, 1);
        cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost, b);
        if (*host != 1) return 1;
        cudaDeviceSynchronize();
    }
    return puts("went on") < 0;
}

static int named_range()
{
    int *device;
    cudaMalloc(&device, 4);
    nvtxRangePushA("storing");
    store<<<1, 1>>>(device, 1);
    nvtxRangePop();
    return fetch(device) != 1;
}

static int huge_local_array(int index)
{
    volatile char array[64 << 20];
    array[index] = 1;
    return array[index];
}

int main(int argc, char **argv)
{
    const std::string name = argc > 1 ? argv[1] : "";
    if (name == "many") return many_allocations(argc > 2);
    if (name == "large") return large_allocations();
    if (name == "managed") return managed_beyond_the_card();
    if (name == "arithmetic") return arithmetic_takes_time();
    if (name == "waiting") return waiting_loop_ends();
    if (name == "range") return named_range();
    if (name == "faults") return two_faulty_lines();
    int (*volatile not_inlined)(int) = huge_local_array;
    return name == "stack" ? not_inlined(argc) : 2;
}
