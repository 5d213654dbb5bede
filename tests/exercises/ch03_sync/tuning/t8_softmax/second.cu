/* Another way, called online softmax: a warp finds the largest value and the sum in one pass. When
 * the largest changes, the sum so far is scaled to match. */
#include "common/errors.h"

#include <float.h>

__device__ void merge(float *top, float *sum, float other_top, float other_sum)
{
    float higher = fmaxf(*top, other_top);
    *sum = *sum * __expf(*top - higher) + other_sum * __expf(other_top - higher);
    *top = higher;
}

__global__ void online(const float *in, float *out, int width, int height)
{
    int lane = threadIdx.x % 32, row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= height) return;
    float top = -FLT_MAX, sum = 0;
    for (int x = lane; x < width; x += 32) merge(&top, &sum, in[row * width + x], 1);
    for (int bit = 1; bit < 32; bit *= 2) {
        float other_top = __shfl_xor_sync(~0u, top, bit),
              other_sum = __shfl_xor_sync(~0u, sum, bit);
        merge(&top, &sum, other_top, other_sum);
    }
    for (int x = lane; x < width; x += 32)
        out[row * width + x] = __expf(in[row * width + x] - top) / sum;
}

extern "C" void softmax(const float *in, float *out, int width, int height)
{
    online<<<(height + 3) / 4, 128>>>(in, out, width, height);
}
