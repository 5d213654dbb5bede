/* Add up each row of a matrix.
 *
 * `matrix` has `height` rows of `width` floats, and must be left as it is. sums[row] is to be the
 * sum of that row; it starts out as rubbish. Both are on the device, and may be any size.
 *
 * The result is right, but with a thread for each row, a warp reads down a column. The counts are
 * taken on 320 rows of 512. For every 32 elements, move at most 6 sectors in 3 requests, and use
 * at most 12 wavefronts, 24 shuffles and 2 atomics.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t4_row_sums */
#include "common/errors.h"

enum { THREADS = 256 };

/* TODO: rewrite this kernel */
__global__ void row_sums_kernel(const float *matrix, int width, int height, float *sums)
{
    int row = blockIdx.x * THREADS + threadIdx.x;
    if (row >= height) return;
    float sum = 0;
    for (int column = 0; column < width; column++) sum += matrix[row * width + column];
    sums[row] = sum;
}

extern "C" void row_sums(const float *matrix, int width, int height, float *sums)
{
    row_sums_kernel<<<(height + THREADS - 1) / THREADS, THREADS>>>(matrix, width, height, sums);
}
