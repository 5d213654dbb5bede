/* Each thread loads one element of a tile of a and one of a tile of b, and the
 * block uses each of them 16 times. Zeros stand in for elements beyond an edge.
 * The first barrier waits until the tiles are full. The second keeps them from
 * being refilled while a slower warp is still reading. */
#include "common/errors.h"

enum { TILE = 16 };

__global__ void multiply_kernel(const float *a, const float *b, float *c, int rows, int columns,
                                int depth)
{
    __shared__ float from_a[TILE][TILE], from_b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < depth; start += TILE) {
        from_a[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
        from_b[y][x] =
            column < columns && start + y < depth ? b[(start + y) * columns + column] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += from_a[y][k] * from_b[k][x];
        __syncthreads(); /* before the tiles are refilled */
    }
    if (row < rows && column < columns) c[row * columns + column] = sum;
}

extern "C" void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth)
{
    dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    multiply_kernel<<<grid, dim3(TILE, TILE)>>>(a, b, c, rows, columns, depth);
}
