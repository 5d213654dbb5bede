/* The block reads a tile along its rows, and waits until it is all there. It
 * then writes along the rows of `out`, and it is the tile that is read down its
 * columns. Shared memory has no sectors, so that wastes none. */
#include "common/errors.h"

enum { TILE = 32 };

__global__ void transpose_kernel(const float *in, float *out, int width, int height)
{
    __shared__ float tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    transpose_kernel<<<grid, dim3(TILE, TILE)>>>(in, out, width, height);
}
