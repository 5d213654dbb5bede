/* Take the softmax of each row, and read the row at most twice.
 *
 * `in` has `height` rows of `width` floats, and must be left as it is. In each row, out[i] is to be
 * exp(in[i]) divided by the row's sum of those. exp() overflows above 88, and the values go well
 * beyond that, so take the row's largest value from each first: it changes nothing else. Both
 * arrays are on the device. A row has at most 4096 floats, and there may be any number of rows.
 *
 * The result is right, but a warp reads down a column, and does so three times. The counts are
 * taken on 320 rows of 512. For every 32 elements, move at most 14 sectors in 5 requests, and use
 * at most 32 wavefronts, 48 shuffles and 2 atomics.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t8_softmax */
#include "common/errors.h"

#include <math.h>

enum { THREADS = 256 };

/* TODO: rewrite this kernel */
__global__ void softmax_kernel(const float *in, float *out, int width, int height)
{
    int row = blockIdx.x * THREADS + threadIdx.x;
    if (row >= height) return;
    in += row * width;
    out += row * width;
    float largest = -INFINITY, sum = 0;
    for (int i = 0; i < width; i++) largest = fmaxf(largest, in[i]);
    for (int i = 0; i < width; i++) sum += expf(in[i] - largest);
    for (int i = 0; i < width; i++) out[i] = expf(in[i] - largest) / sum;
}

extern "C" void softmax(const float *in, float *out, int width, int height)
{
    softmax_kernel<<<(height + THREADS - 1) / THREADS, THREADS>>>(in, out, width, height);
}
