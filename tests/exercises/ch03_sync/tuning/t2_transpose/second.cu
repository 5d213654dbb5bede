/* Another way, with no shared memory: a thread turns 4 x 4 elements over in its registers. Two
 * lanes' float4s fill a sector, and a warp is 8 x 4 threads. */
#include "common/errors.h"

__global__ void turn(const float *in, float *out, int width, int height)
{
    int left = 4 * (blockIdx.x * 8 + threadIdx.x), top = 4 * (blockIdx.y * 16 + threadIdx.y);
    if (left >= width || top >= height) return;
    if (width % 4 != 0 || height % 4 != 0) {
        for (int row = top; row < min(top + 4, height); row++)
            for (int column = left; column < min(left + 4, width); column++)
                out[column * height + row] = in[row * width + column];
        return;
    }
    const float4 *from = (const float4 *)&in[top * width + left];
    float4 *to = (float4 *)&out[left * height + top];
    float4 a = from[0], b = from[width / 4], c = from[width / 2], d = from[width / 4 * 3];
    to[0] = make_float4(a.x, b.x, c.x, d.x);
    to[height / 4] = make_float4(a.y, b.y, c.y, d.y);
    to[height / 2] = make_float4(a.z, b.z, c.z, d.z);
    to[height / 4 * 3] = make_float4(a.w, b.w, c.w, d.w);
}

extern "C" void transpose(const float *in, float *out, int width, int height)
{
    turn<<<dim3((width + 31) / 32, (height + 63) / 64), dim3(8, 16)>>>(in, out, width, height);
}
