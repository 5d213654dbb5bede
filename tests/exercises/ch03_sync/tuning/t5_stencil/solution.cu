/* The block loads its pixels and a halo of 2 all round, once, with zeros for
 * those beyond the image. The tile is larger than the block, so the threads
 * share it out in a loop. The 25 reads then need no bounds checks. */
#include "common/errors.h"

enum { RADIUS = 2, WINDOW = 2 * RADIUS + 1, ACROSS = 32, DOWN = 8 };
enum { TILE_WIDTH = ACROSS + 2 * RADIUS, TILE_HEIGHT = DOWN + 2 * RADIUS };

__global__ void blur_kernel(const float *in, float *out, int width, int height)
{
    __shared__ float tile[TILE_HEIGHT][TILE_WIDTH];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * ACROSS, top = blockIdx.y * DOWN;
    for (int i = y * ACROSS + x; i < TILE_HEIGHT * TILE_WIDTH; i += ACROSS * DOWN) {
        int row = top - RADIUS + i / TILE_WIDTH, column = left - RADIUS + i % TILE_WIDTH;
        bool inside = row >= 0 && row < height && column >= 0 && column < width;
        tile[i / TILE_WIDTH][i % TILE_WIDTH] = inside ? in[row * width + column] : 0;
    }
    __syncthreads();

    if (left + x >= width || top + y >= height) return;
    float sum = 0;
    for (int down = 0; down < WINDOW; down++)
        for (int across = 0; across < WINDOW; across++) sum += tile[y + down][x + across];
    out[(top + y) * width + left + x] = sum / (WINDOW * WINDOW);
}

extern "C" void blur(const float *in, float *out, int width, int height)
{
    dim3 grid((width + ACROSS - 1) / ACROSS, (height + DOWN - 1) / DOWN);
    blur_kernel<<<grid, dim3(ACROSS, DOWN)>>>(in, out, width, height);
}
