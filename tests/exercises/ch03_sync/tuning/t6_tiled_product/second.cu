/* Another way: a block covers 128 x 128 of c, and a thread keeps 8 x 8 results in registers. */
#include "common/errors.h"

__global__ void patches(const float *a, const float *b, float *c, int m, int n, int depth)
{
    __shared__ float as[128 * 8], bs[8 * 128];
    int t = threadIdx.x, top = blockIdx.y * 128, left = blockIdx.x * 128;
    int down = t / 16 * 8, across = t % 16 * 8;
    float results[64] = {0};
    for (int base = 0; base < depth; base += 8) {
        for (int i = t; i < 1024; i += 256) {
            int row = top + i / 8, k = base + i % 8;
            as[i] = row < m && k < depth ? a[row * depth + k] : 0;
            int column = left + i % 128;
            k = base + i / 128;
            bs[i] = column < n && k < depth ? b[k * n + column] : 0;
        }
        __syncthreads();
        for (int k = 0; k < 8; k++) {
            float mine[8], yours[8];
            for (int i = 0; i < 8; i++) mine[i] = as[(down + i) * 8 + k];
            for (int i = 0; i < 8; i++) yours[i] = bs[k * 128 + across + i];
            for (int i = 0; i < 64; i++) results[i] += mine[i / 8] * yours[i % 8];
        }
        __syncthreads();
    }
    for (int i = 0; i < 64; i++) {
        int row = top + down + i / 8, column = left + across + i % 8;
        if (row < m && column < n) c[row * n + column] = results[i];
    }
}

extern "C" void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth)
{
    patches<<<dim3((columns + 127) / 128, (rows + 127) / 128), 256>>>(a, b, c, rows, columns,
                                                                      depth);
}
