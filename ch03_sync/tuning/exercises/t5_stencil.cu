/* Blur an image, and fetch each pixel only a few times.
 *
 * `in` has `height` rows of `width` floats, and must be left as it is. Each pixel of `out` is to be
 * the mean of the 5 x 5 pixels around the same place in `in`. Those beyond an edge count as 0. Both
 * are on the device, and may be any size.
 *
 * The result is right, but every pixel is fetched 25 times. For every 32 pixels, move at most 44
 * sectors in 14 requests, and use at most 64 wavefronts.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t5_stencil */
#include "common/errors.h"

enum { RADIUS = 2, WINDOW = 2 * RADIUS + 1, ACROSS = 32, DOWN = 8 };

/* TODO: rewrite this kernel */
__global__ void blur_kernel(const float *in, float *out, int width, int height)
{
    int x = blockIdx.x * ACROSS + threadIdx.x, y = blockIdx.y * DOWN + threadIdx.y;
    if (x >= width || y >= height) return;
    float sum = 0;
    for (int row = y - RADIUS; row <= y + RADIUS; row++)
        for (int column = x - RADIUS; column <= x + RADIUS; column++)
            if (row >= 0 && row < height && column >= 0 && column < width)
                sum += in[row * width + column];
    out[y * width + x] = sum / (WINDOW * WINDOW);
}

extern "C" void blur(const float *in, float *out, int width, int height)
{
    dim3 grid((width + ACROSS - 1) / ACROSS, (height + DOWN - 1) / DOWN);
    blur_kernel<<<grid, dim3(ACROSS, DOWN)>>>(in, out, width, height);
}
