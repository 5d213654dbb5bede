/* Chapter 1: add two arrays on the GPU. Build it in this folder (with no GPU, put
 * ../build/bin/cusim in place of nvcc), and then run ./main:
 *
 *     nvcc -arch=native -I.. main.c kernels.cu -o main
 */
#include "kernels.h"

#include "common/errors.h"

enum { N = 1000000, THREADS = 256 };

static float a[N], b[N], c[N];

int main(void)
{
    for (int i = 0; i < N; i++) {
        a[i] = (float)(rand() % 1000);
        b[i] = (float)(rand() % 1000);
    }

    /* 1. The GPU has its own memory. Get room there for the three arrays. */
    float *device_a, *device_b, *device_c;
    CUDA_CHECK(cudaMalloc((void **)&device_a, sizeof a));
    CUDA_CHECK(cudaMalloc((void **)&device_b, sizeof b));
    CUDA_CHECK(cudaMalloc((void **)&device_c, sizeof c));

    /* 2. Copy the inputs across. As in memcpy, the destination comes first. */
    CUDA_CHECK(cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice));

    /* 3. Start a thread for each element, and wait for them all. */
    CUDA_CHECK(launch_vec_add(device_a, device_b, device_c, N, THREADS));
    CUDA_CHECK(cudaDeviceSynchronize());

    /* 4. Copy the result back, and give the memory up. */
    CUDA_CHECK(cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(device_a));
    CUDA_CHECK(cudaFree(device_b));
    CUDA_CHECK(cudaFree(device_c));

    /* 5. Check it against the CPU. */
    for (int i = 0; i < N; i++)
        if (c[i] != a[i] + b[i]) die("c[%d] is %g, not %g", i, c[i], a[i] + b[i]);
    printf("All %d sums are right.\n", N);
    return 0;
}
