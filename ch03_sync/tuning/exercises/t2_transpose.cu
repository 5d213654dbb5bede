/* Transpose a matrix, with both the loads and the stores coalesced.
 *
 * `in` has `height` rows of `width` floats, and must be left as it is. `out` is to have `width`
 * rows of `height` floats. Both are on the device, and may be any size.
 *
 * The result is right, but a warp writes down a column. For every 32 elements, move at most 10
 * sectors in 4 requests. Bank conflicts are the next exercise: here you may use 70 wavefronts and
 * 24 shuffles.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t2_transpose */
#include "common/errors.h"

enum { TILE = 32 };

/* TODO: rewrite this kernel */
__global__ void transpose_kernel(const float *in, float *out, int width, int height)
{
    int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    if (column < width && row < height) out[column * height + row] = in[row * width + column];
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    transpose_kernel<<<grid, dim3(TILE, TILE)>>>(in, out, width, height);
}
