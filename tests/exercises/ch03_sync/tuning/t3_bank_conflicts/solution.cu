/* Word w of shared memory is in bank w % 32. With rows of 33 floats, each row
 * starts one bank further on than the last, so the 32 elements of a column lie
 * in 32 different banks, just as those of a row do. */
#include "common/errors.h"

enum { TILE = 32, STRIP = 8 };

__global__ void transpose_kernel(const float *in, float *out, int width, int height)
{
    __shared__ float tile[TILE][TILE + 1];
    int x = threadIdx.x, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int y = threadIdx.y; y < TILE; y += STRIP)
        if (left + x < width && top + y < height) tile[x][y] = in[(top + y) * width + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += STRIP)
        if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[y][x];
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    transpose_kernel<<<grid, dim3(TILE, STRIP)>>>(in, out, width, height);
}
