/* A kernel that uses shared and constant memory. */
#include "smooth.h"

enum { THREADS = 256 };

/* Constant memory: the host writes it, and kernels only read it. */
__constant__ float weights[TAPS];

cudaError_t set_weights(const float host_weights[TAPS])
{
    return cudaMemcpyToSymbol(weights, host_weights, sizeof weights);
}

/* Five threads need each input. The block fetches it once, into shared memory, for all five. */
__global__ void smooth(const float *in, float *out, size_t n)
{
    __shared__ float tile[RADIUS + THREADS + RADIUS];
    size_t start = (size_t)blockIdx.x * THREADS;
    for (unsigned k = threadIdx.x; k < RADIUS + THREADS + RADIUS; k += THREADS) {
        bool inside = start + k >= RADIUS && start + k - RADIUS < n;
        tile[k] = inside ? in[start + k - RADIUS] : 0;
    }
    __syncthreads(); /* wait until the whole block has filled the tile */

    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += weights[k] * tile[threadIdx.x + k];
    if (start + threadIdx.x < n) out[start + threadIdx.x] = sum;
}

cudaError_t launch_smooth(const float *in, float *out, size_t n)
{
    if (n == 0) return cudaSuccess;
    smooth<<<(n + THREADS - 1) / THREADS, THREADS>>>(in, out, n);
    return cudaGetLastError();
}
