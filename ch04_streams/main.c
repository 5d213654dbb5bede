/* Chapter 4: one stream uploads an array in chunks, while another works on those that have arrived.
 * Build it in this folder (with no GPU, put ../build/bin/cusim in place of nvcc), and run ./main:
 *
 *     nvcc -arch=native -I.. main.c kernels.cu -o main
 */
#include "kernels.h"

#include "common/errors.h"

enum { CHUNKS = 4, CHUNK = 1 << 20, N = CHUNKS * CHUNK };
enum { TICKS = 100000 }; /* of the GPU's clock, for each kernel: about a twentieth of a ms */

int main(void)
{
    int *host, *device;
    CUDA_CHECK(cudaMallocHost((void **)&host, N * sizeof(int))); /* or no copy could overlap */
    CUDA_CHECK(cudaMalloc((void **)&device, N * sizeof(int)));
    for (int i = 0; i < N; i++) host[i] = i;

    cudaStream_t copies, work;
    CUDA_CHECK(cudaStreamCreate(&copies));
    CUDA_CHECK(cudaStreamCreate(&work));
    cudaEvent_t start, arrived[CHUNKS], doubled[CHUNKS];
    CUDA_CHECK(cudaEventCreate(&start));
    for (int k = 0; k < CHUNKS; k++) {
        CUDA_CHECK(cudaEventCreate(&arrived[k]));
        CUDA_CHECK(cudaEventCreate(&doubled[k]));
    }
    CUDA_CHECK(launch_slow_double(device, device, 0, 0, copies)); /* only to load the kernel */

    /* Nothing in this loop waits. It fills two queues, and the GPU works through both at once. */
    CUDA_CHECK(cudaEventRecord(start, copies));
    for (int k = 0; k < CHUNKS; k++) {
        int *from = host + k * CHUNK, *chunk = device + k * CHUNK;
        CUDA_CHECK(cudaMemcpyAsync(chunk, from, CHUNK * sizeof(int), cudaMemcpyDefault, copies));
        CUDA_CHECK(cudaEventRecord(arrived[k], copies));

        /* The kernel needs this chunk, and the GPU cannot know that unless it is told. */
        CUDA_CHECK(cudaStreamWaitEvent(work, arrived[k], 0));
        CUDA_CHECK(launch_slow_double(chunk, chunk, CHUNK, TICKS, work));
        CUDA_CHECK(cudaEventRecord(doubled[k], work));
    }

    /* The download is in the kernels' own stream, so it follows them with no event. */
    CUDA_CHECK(cudaMemcpyAsync(host, device, N * sizeof(int), cudaMemcpyDefault, work));
    CUDA_CHECK(cudaStreamSynchronize(work));
    for (int i = 0; i < N; i++)
        if (host[i] != 2 * i) die("element %d is %d, not %d", i, host[i], 2 * i);

    for (int k = 0; k < CHUNKS; k++) {
        float arrived_ms, doubled_ms;
        CUDA_CHECK(cudaEventElapsedTime(&arrived_ms, start, arrived[k]));
        CUDA_CHECK(cudaEventElapsedTime(&doubled_ms, start, doubled[k]));
        printf("chunk %d had arrived by %.3f ms, and was doubled by %.3f\n", k, arrived_ms,
               doubled_ms);
        CUDA_CHECK(cudaEventDestroy(arrived[k]));
        CUDA_CHECK(cudaEventDestroy(doubled[k]));
    }
    printf("All %d results are right.\n", N);

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaStreamDestroy(copies));
    CUDA_CHECK(cudaStreamDestroy(work));
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaFreeHost(host));
    return 0;
}
