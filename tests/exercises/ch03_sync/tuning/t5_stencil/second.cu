/* Another way, with no shared memory: a thread goes down a column, and keeps the sums of the last
 * five rows in registers. */
#include "common/errors.h"

enum { RUN = 16 };

__device__ float five_across(const float *in, int width, int height, int x, int y)
{
    float sum = 0;
    if (y < 0 || y >= height) return 0;
    for (int k = -2; k <= 2; k++)
        if (x + k >= 0 && x + k < width) sum += in[y * width + x + k];
    return sum;
}

__global__ void slide_down(const float *in, float *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, top = blockIdx.y * RUN;
    if (x >= width) return;
    float a = 0, b = 0, c = 0, d = 0;
    for (int y = top - 4; y < min(top + RUN, height); y++) {
        float e = five_across(in, width, height, x, y + 2);
        if (y >= top) out[y * width + x] = (a + b + c + d + e) * 0.04f;
        a = b, b = c, c = d, d = e;
    }
}

extern "C" void blur(const float *in, float *out, int width, int height)
{
    slide_down<<<dim3((width + 127) / 128, (height + RUN - 1) / RUN), 128>>>(in, out, width,
                                                                             height);
}
