/* Transpose a matrix, with next to no bank conflicts.
 *
 * `in` has `height` rows of `width` floats, and must be left as it is. `out` is to have `width`
 * rows of `height` floats. Both are on the device, and may be any size.
 *
 * This one is right and coalesced, but shared memory takes 33 wavefronts for every 32 elements,
 * where 2 would do. Use at most 4, and at most 24 shuffles, and still move at most 10 sectors in 4
 * requests. When you have done it by padding, try again with a tile of exactly 32 x 32.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t3_bank_conflicts */
#include "common/errors.h"

enum { TILE = 32, STRIP = 8 };

/* TODO: rewrite this kernel */
__global__ void transpose_kernel(const float *in, float *out, int width, int height)
{
    __shared__ float tile[TILE * TILE];
    int x = threadIdx.x, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int y = threadIdx.y; y < TILE; y += STRIP)
        if (left + x < width && top + y < height)
            tile[x * TILE + y] = in[(top + y) * width + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += STRIP)
        if (top + x < height && left + y < width)
            out[(left + y) * height + top + x] = tile[y * TILE + x];
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    transpose_kernel<<<grid, dim3(TILE, STRIP)>>>(in, out, width, height);
}
