/* Chapter 5: sort chunks of (key, value) pairs, one step at a time and then overlapped. Build it in
 * this folder (with no GPU, put ../build/bin/cusim in place of nvcc), and then run ./main:
 *
 *     nvcc -arch=native -I.. main.c kernels.cu -o main
 */
#include "kernels.h"

#include "common/errors.h"
#include "common/timer.h"

enum { CHUNKS = 4, CHUNK = 1 << 20, N = CHUNKS * CHUNK };

static int original_keys[N];

/* Each value is its pair's index, so that the check can tell where the pair began. */
static void fill(int *keys, int *values)
{
    for (int i = 0; i < N; i++) {
        keys[i] = original_keys[i] = rand() % CHUNK;
        values[i] = i;
    }
}

/* Every pair must be one of its chunk's own, the keys must rise, and ties must keep their order. */
static void check(const int *keys, const int *values)
{
    for (int i = 0; i < N; i++) {
        if (values[i] < 0 || values[i] / CHUNK != i / CHUNK || original_keys[values[i]] != keys[i])
            die("pair %d is not from its chunk", i);
        if (i % CHUNK == 0 || keys[i - 1] < keys[i]) continue;
        if (keys[i - 1] > keys[i] || values[i - 1] >= values[i]) die("pair %d is out of order", i);
    }
}

int main(void)
{
    const size_t bytes = CHUNK * sizeof(int); /* of a chunk's keys, or of its values */
    int *keys, *values, *device_keys, *device_values;
    CUDA_CHECK(cudaMallocHost((void **)&keys, CHUNKS * bytes));
    CUDA_CHECK(cudaMallocHost((void **)&values, CHUNKS * bytes));
    CUDA_CHECK(cudaMalloc((void **)&device_keys, CHUNKS * bytes));
    CUDA_CHECK(cudaMalloc((void **)&device_values, CHUNKS * bytes));
    cudaStream_t up, work, down;
    CUDA_CHECK(cudaStreamCreate(&up));
    CUDA_CHECK(cudaStreamCreate(&work));
    CUDA_CHECK(cudaStreamCreate(&down));
    cudaEvent_t arrived, sorted;
    CUDA_CHECK(cudaEventCreateWithFlags(&arrived, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventCreateWithFlags(&sorted, cudaEventDisableTiming));

    /* A first sort loads Thrust's kernels, and grows the arena to the size that a chunk needs. */
    Arena arena = {0};
    CUDA_CHECK(cudaMemset(device_keys, 0, bytes));
    CUDA_CHECK(cudaMemset(device_values, 0, bytes));
    CUDA_CHECK(queue_sort(device_keys, device_values, CHUNK, &arena, work));
    CUDA_CHECK(cudaDeviceSynchronize());

    /* The serial way: every call waits for its work, so one thing happens at a time. */
    fill(keys, values);
    double start = host_ms();
    for (int i = 0; i < N; i += CHUNK) {
        CUDA_CHECK(cudaMemcpy(device_keys + i, keys + i, bytes, cudaMemcpyDefault));
        CUDA_CHECK(cudaMemcpy(device_values + i, values + i, bytes, cudaMemcpyDefault));
        CUDA_CHECK(sort_and_wait(device_keys + i, device_values + i, CHUNK, 0));
        CUDA_CHECK(cudaMemcpy(keys + i, device_keys + i, bytes, cudaMemcpyDefault));
        CUDA_CHECK(cudaMemcpy(values + i, device_values + i, bytes, cudaMemcpyDefault));
    }
    double serial_ms = host_ms() - start;
    check(keys, values);

    /* Overlapped: while one chunk is sorted, the next goes up and the one before comes down. */
    fill(keys, values);
    start = host_ms();
    for (int i = 0; i < N; i += CHUNK) {
        CUDA_CHECK(cudaMemcpyAsync(device_keys + i, keys + i, bytes, cudaMemcpyDefault, up));
        CUDA_CHECK(cudaMemcpyAsync(device_values + i, values + i, bytes, cudaMemcpyDefault, up));
        CUDA_CHECK(cudaEventRecord(arrived, up));

        CUDA_CHECK(cudaStreamWaitEvent(work, arrived, 0));
        CUDA_CHECK(queue_sort(device_keys + i, device_values + i, CHUNK, &arena, work));
        CUDA_CHECK(cudaEventRecord(sorted, work));

        CUDA_CHECK(cudaStreamWaitEvent(down, sorted, 0));
        CUDA_CHECK(cudaMemcpyAsync(keys + i, device_keys + i, bytes, cudaMemcpyDefault, down));
        CUDA_CHECK(cudaMemcpyAsync(values + i, device_values + i, bytes, cudaMemcpyDefault, down));
    }
    CUDA_CHECK(cudaStreamSynchronize(down));
    double overlapped_ms = host_ms() - start;
    check(keys, values);

    printf("serial     %8.3f ms\n", serial_ms);
    printf("overlapped %8.3f ms, %.2f times as fast\n", overlapped_ms, serial_ms / overlapped_ms);
    printf("Both ways, all %d chunks of %d pairs are right.\n", CHUNKS, CHUNK);

    CUDA_CHECK(cudaEventDestroy(arrived));
    CUDA_CHECK(cudaEventDestroy(sorted));
    CUDA_CHECK(cudaStreamDestroy(up));
    CUDA_CHECK(cudaStreamDestroy(work));
    CUDA_CHECK(cudaStreamDestroy(down));
    CUDA_CHECK(cudaFree(arena.memory));
    CUDA_CHECK(cudaFree(device_keys));
    CUDA_CHECK(cudaFree(device_values));
    CUDA_CHECK(cudaFreeHost(keys));
    CUDA_CHECK(cudaFreeHost(values));
    return 0;
}
