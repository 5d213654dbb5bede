/* A warp takes a row. Its lanes walk along it side by side, 32 floats at a
 * time, so every load is coalesced. Each lane keeps a sum of its own in a
 * register, and shuffles add the 32 of them at the end. */
#include "common/errors.h"

enum { WARP = 32, WARPS = 8 };

__global__ void row_sums_kernel(const float *matrix, int width, int height, float *sums)
{
    int lane = threadIdx.x, row = blockIdx.x * WARPS + threadIdx.y;
    if (row >= height) return;
    float sum = 0;
    for (int column = lane; column < width; column += WARP) sum += matrix[row * width + column];
    for (int half = WARP / 2; half > 0; half /= 2) sum += __shfl_down_sync(0xffffffff, sum, half);
    if (lane == 0) sums[row] = sum;
}

extern "C" void row_sums(const float *matrix, int width, int height, float *sums)
{
    row_sums_kernel<<<(height + WARPS - 1) / WARPS, dim3(WARP, WARPS)>>>(matrix, width, height,
                                                                         sums);
}
