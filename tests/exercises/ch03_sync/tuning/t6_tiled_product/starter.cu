/* Multiply two matrices, a tile at a time.
 *
 * c = a * b, where a is rows x depth, b is depth x columns, and each is stored row after row. All
 * are on the device, and may be any size. Leave a and b as they are. c starts out as rubbish.
 *
 * The result is right and coalesced, but every multiply-add loads two floats. The counts are taken
 * with 384 rows, 512 columns and a depth of 32. For every 32 elements of c, load at most 26
 * sectors, make at most 12 requests to global memory, and use at most 140 wavefronts.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t6_tiled_product */
#include "common/errors.h"

enum { TILE = 32 };

/* TODO: rewrite this kernel */
__global__ void multiply_kernel(const float *a, const float *b, float *c, int rows, int columns,
                                int depth)
{
    int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    if (row >= rows || column >= columns) return;
    float sum = 0;
    for (int k = 0; k < depth; k++) sum += a[row * depth + k] * b[k * columns + column];
    c[row * columns + column] = sum;
}

extern "C" void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth)
{
    dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    multiply_kernel<<<grid, dim3(TILE, TILE)>>>(a, b, c, rows, columns, depth);
}
