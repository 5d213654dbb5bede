/* Kernels that are limited by their arithmetic. */
#include "card.h"

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define REPEAT(name, T, start, step)                                                               \
    __global__ void name(T *out, T a, int turns)                                                   \
    {                                                                                              \
        T x = start;                                                                               \
        for (int k = 0; k < turns; k++) x = step;                                                  \
        out[INDEX] = x;                                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)
REPEAT(multiply_adds, float, threadIdx.x, (x * a) + 1)
REPEAT(one_warp_multiply_adds, float, threadIdx.x, (x * a) + 1)
REPEAT(double_multiply_adds, double, threadIdx.x, (x * a) + 1)
REPEAT(divisions, float, threadIdx.x, a / (x + 1))
REPEAT(double_divisions, double, threadIdx.x, a / (x + 1))
REPEAT(square_roots, float, threadIdx.x + 1, sqrtf(x + a))
REPEAT(exponentials, float, 0.001f * threadIdx.x, expf(-a *x))
REPEAT(fast_sines, float, 0.01f * threadIdx.x, __sinf(x + a))
REPEAT(sines, float, 0.01f * threadIdx.x, sinf(x + a))
REPEAT(powers, float, 0.01f * threadIdx.x, powf(x + 1, a))
REPEAT(double_logarithms, double, threadIdx.x, log(x + 1 + a))
REPEAT(hashes, unsigned, INDEX, (x ^ x >> 15) * a + k)
REPEAT(remainders, unsigned, INDEX + 1, (x * 7 + 1000003) % (a + k))

__device__ float one_of_two(bool first, float a, int turns)
{
    float x = threadIdx.x;
    if (first)
        for (int k = 0; k < turns; k++) x = x * a + 1;
    else
        for (int k = 0; k < turns; k++) x = 2 - x * a;
    return x;
}
__global__ void lanes_part(float *out, float a, int turns)
{
    out[INDEX] = one_of_two(INDEX % 2, a, turns);
}
__global__ void warps_part(float *out, float a, int turns)
{
    out[INDEX] = one_of_two(INDEX / 32 % 2, a, turns);
}

__global__ void mandelbrot(int *out, int side)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y, turns = 0;
    float cx = 3.0f * x / side - 2, cy = 3.0f * y / side - 1.5f, re = 0, im = 0;
    for (; turns < 256 && re * re + im * im < 4; turns++) {
        float next = re * re - im * im + cx;
        im = 2 * re * im + cy;
        re = next;
    }
    out[y * side + x] = turns;
}

__global__ void bodies(const float4 *in, float *out, int n)
{
    __shared__ float4 tile[BLOCK];
    float4 me = in[INDEX];
    float pull = 0;
    for (int base = 0; base < n; base += BLOCK) {
        tile[threadIdx.x] = in[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < BLOCK; j++) {
            float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
            float near = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
            pull += tile[j].w * near * near * near * dx;
        }
        __syncthreads();
    }
    out[INDEX] = pull;
}

void launch_arithmetic(Buffers b)
{
    int blocks = N / 16 / BLOCK;
    multiply_adds<<<blocks, BLOCK>>>(b.out, 0.5f, 512);
    one_warp_multiply_adds<<<1, 32>>>(b.out, 0.5f, 20000);
    double_multiply_adds<<<blocks, BLOCK>>>((double *)b.out, 0.5, 256);
    divisions<<<blocks, BLOCK>>>(b.out, 3, 64);
    double_divisions<<<blocks, BLOCK>>>((double *)b.out, 3, 64);
    square_roots<<<blocks, BLOCK>>>(b.out, 3, 64);
    exponentials<<<blocks, BLOCK>>>(b.out, 0.5f, 64);
    fast_sines<<<blocks, BLOCK>>>(b.out, 0.5f, 64);
    sines<<<blocks, BLOCK>>>(b.out, 0.5f, 32);
    powers<<<blocks, BLOCK>>>(b.out, 0.7f, 16);
    double_logarithms<<<blocks, BLOCK>>>((double *)b.out, 0.5, 16);
    hashes<<<blocks, BLOCK>>>((unsigned *)b.out, 2654435761U, 128);
    remainders<<<blocks, BLOCK>>>((unsigned *)b.out, 1009, 64);
    lanes_part<<<blocks, BLOCK>>>(b.out, 0.5f, 256);
    warps_part<<<blocks, BLOCK>>>(b.out, 0.5f, 256);
    mandelbrot<<<dim3(SIDE / 32, SIDE / 32), dim3(16, 16)>>>((int *)b.out, SIDE / 2);
    bodies<<<SIDE / 64, BLOCK>>>((float4 *)b.in, b.out, 2 * BLOCK);
}
