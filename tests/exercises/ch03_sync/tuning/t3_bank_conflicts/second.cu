/* Another way, called a swizzle: no padding, but each row's elements are shuffled by its number. */
#include "common/errors.h"

__global__ void swizzled(const float *in, float *out, int width, int height, int across)
{
    __shared__ float square[32][32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int column = blockIdx.x % across * 32, row = blockIdx.x / across * 32;
    square[warp][lane ^ warp] =
        in[min(row + warp, height - 1) * width + min(column + lane, width - 1)];
    __syncthreads();
    if (column + warp >= width || row + lane >= height) return;
    out[(column + warp) * height + row + lane] = square[lane][warp ^ lane];
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    int across = (width + 31) / 32, down = (height + 31) / 32;
    swizzled<<<across * down, 1024>>>(in, out, width, height, across);
}
