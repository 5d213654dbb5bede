/* A block takes a row, and keeps it in shared memory, so global memory is read
 * once and written once. A thread only ever touches its own elements of that
 * copy. The threads meet just twice: to agree on the largest, and on the sum. */
#include "common/errors.h"

#include <math.h>

enum { WARP = 32, THREADS = 128, WARPS = THREADS / WARP };

__device__ float combine(float a, float b, bool adding)
{
    return adding ? a + b : fmaxf(a, b);
}

/* The sum, or the largest, of the block's values. Every thread gets it. */
__device__ float whole_block(float value, bool adding)
{
    __shared__ float of_warp[WARPS];
    for (int half = WARP / 2; half > 0; half /= 2)
        value = combine(value, __shfl_xor_sync(0xffffffff, value, half), adding);
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    value = of_warp[0];
    for (int warp = 1; warp < WARPS; warp++) value = combine(value, of_warp[warp], adding);
    __syncthreads(); /* before of_warp is used again */
    return value;
}

__global__ void softmax_kernel(const float *in, float *out, int width)
{
    extern __shared__ float row[];
    in += (size_t)blockIdx.x * width;
    out += (size_t)blockIdx.x * width;

    float largest = -INFINITY, sum = 0;
    for (int i = threadIdx.x; i < width; i += THREADS) {
        row[i] = in[i];
        largest = fmaxf(largest, row[i]);
    }
    largest = whole_block(largest, false);
    for (int i = threadIdx.x; i < width; i += THREADS) {
        row[i] = expf(row[i] - largest);
        sum += row[i];
    }
    sum = whole_block(sum, true);
    for (int i = threadIdx.x; i < width; i += THREADS) out[i] = row[i] / sum;
}

extern "C" void softmax(const float *in, float *out, int width, int height)
{
    softmax_kernel<<<height, THREADS, width * sizeof(float)>>>(in, out, width);
}
