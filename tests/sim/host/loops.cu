/* The host's loops have checks of their own, and keep values in registers across the hooks.
 * `loops` must end with status 0, and `loops FAULT` with a report on a line that adds values[i]. */
#include <cuda_runtime.h>
#include <cusim.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1000, BYTES = COUNT * sizeof(float) };

template <class T> static __attribute__((noinline)) double sum(const T *values, int count)
{
    double total = 0;
    for (int i = 0; i < count; i++) total += values[i];
    return total;
}

/* Each row is a block of its own, so that every read goes the long way. */
static __attribute__((noinline)) bool moments_are_right(float *const *rows, int count)
{
    double n = count, first = 0, second = 0, third = 0, falling = 0;
    for (int i = 0; i < count; i++) {
        double x = *rows[i];
        first += x;
        second += x * x;
        third += x * x * x;
        falling += n - x;
    }
    return first == n * (n + 1) / 2 && second == n * (n + 1) * (2 * n + 1) / 6 &&
           third == first * first && falling == first - n;
}

static bool keeps_values()
{
    float *rows[100];
    for (int i = 0; i < 100; i++) *(rows[i] = (float *)malloc(sizeof(float))) = (float)i + 1;
    bool is_right = moments_are_right(rows, 100);
    for (float *row : rows) free(row);
    return is_right;
}

static bool counts_accesses(const float *values)
{
    size_t before = cusim_host_accesses(), loads_before = cusim_host_loads();
    bool is_zero = sum(values, COUNT) == 0;
    size_t accesses = cusim_host_accesses() - before;
    size_t loads = cusim_host_loads() - loads_before;
    return is_zero && loads >= COUNT && accesses >= loads && accesses < COUNT + 10;
}

static pthread_barrier_t turn;

/* It has been through the buffer once, safely, before the main thread starts a copy. */
static void *sum_twice(void *values)
{
    double before = sum((float *)values, COUNT);
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    return before == sum((float *)values, COUNT) ? nullptr : values;
}

static void copy_behind_a_thread(float *pinned, const float *device, bool waits)
{
    pthread_t thread;
    pthread_barrier_init(&turn, nullptr, 2);
    pthread_create(&thread, nullptr, sum_twice, pinned);
    pthread_barrier_wait(&turn);
    cudaMemcpyAsync(pinned, device, BYTES / 2, cudaMemcpyDefault, nullptr);
    if (waits) cudaDeviceSynchronize();
    pthread_barrier_wait(&turn);
    pthread_join(thread, nullptr);
}

int main(int argc, char **argv)
{
    auto is = [=](const char *fault) { return argc > 1 && strcmp(argv[1], fault) == 0; };
    float *plain = (float *)calloc(COUNT, sizeof(float)), *pinned, *device;
    cudaMallocHost((void **)&pinned, BYTES);
    cudaMalloc((void **)&device, BYTES);
    memset(pinned, 0, BYTES);
    cudaMemset(device, 0, is("unwritten") || is("bytes") ? BYTES / 2 : BYTES);

    double total = sum(plain, COUNT + is("overrun")) + sum((char *)plain, BYTES);
    cudaMemcpy(plain, device, BYTES, cudaMemcpyDefault);
    total += is("bytes") ? sum((char *)plain, BYTES) : sum(plain, COUNT);

    total += sum(pinned, COUNT);
    cudaMemcpyAsync(pinned + COUNT - 1, device, sizeof(float), cudaMemcpyDefault, nullptr);
    if (!is("in_flight")) cudaDeviceSynchronize();
    total += sum(pinned, COUNT);
    copy_behind_a_thread(pinned, device, !is("thread"));

    bool is_right = total == 0 && keeps_values() && counts_accesses(plain);
    free(plain);
    cudaFreeHost(pinned);
    cudaFree(device);
    return !is_right;
}
