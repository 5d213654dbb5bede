/* Chapter 2: time an array's trip to the GPU and back, from two kinds of host memory. Build it in
 * this folder (with no GPU, put ../build/bin/cusim in place of nvcc), and then run ./main:
 *
 *     nvcc -arch=native -I.. main.c kernels.cu -o main
 */
#include "kernels.h"

#include "common/errors.h"
#include "common/timer.h"

enum { N = 1 << 22, BYTES = N * sizeof(unsigned) };

/* Takes `host` to the device, changes it there, and brings it back, with a timer on each part. */
static void round_trip(const char *name, unsigned *host, unsigned *device)
{
    for (unsigned i = 0; i < N; i++) host[i] = i;

    EventTimer timer = event_timer_start(0);
    CUDA_CHECK(cudaMemcpy(device, host, BYTES, cudaMemcpyHostToDevice));
    double upload_ms = event_timer_stop(timer);

    timer = event_timer_start(0);
    CUDA_CHECK(launch_step(device, N));
    double kernel_ms = event_timer_stop(timer);

    timer = event_timer_start(0);
    CUDA_CHECK(cudaMemcpy(host, device, BYTES, cudaMemcpyDeviceToHost));
    double download_ms = event_timer_stop(timer);

    for (unsigned i = 0; i < N; i++)
        if (host[i] != 3 * i + 1) die("%s memory: element %u is wrong", name, i);
    printf("%-9s %9.3f %9.3f %11.3f %13.1f\n", name, upload_ms, kernel_ms, download_ms,
           gb_per_second(BYTES, upload_ms));
}

int main(void)
{
    /* Three kinds of memory, each with its own allocator. */
    unsigned *ordinary = malloc(BYTES), *pinned, *device;
    if (!ordinary) die("out of memory");
    CUDA_CHECK(cudaMallocHost((void **)&pinned, BYTES));
    CUDA_CHECK(cudaMalloc((void **)&device, BYTES));

    /* A kernel's first launch also loads its code. Get that over before any timer runs. */
    CUDA_CHECK(cudaMemset(device, 0, sizeof(unsigned)));
    CUDA_CHECK(launch_step(device, 1));

    printf("%2d MiB    upload ms kernel ms download ms   upload GB/s\n", BYTES >> 20);
    round_trip("ordinary", ordinary, device);
    round_trip("pinned", pinned, device);
    puts("Both results are right.");

    free(ordinary);
    CUDA_CHECK(cudaFreeHost(pinned));
    CUDA_CHECK(cudaFree(device));
    return 0;
}
