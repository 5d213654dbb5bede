/* Patterns in global memory, and loads that the compiler keeps in registers. */
#include "card.h"

__constant__ float weights[9];

__global__ void nothing() {}
__global__ void fill(float *out)
{
    out[INDEX] = 1;
}
__global__ void add(const float *a, const float *b, float *c)
{
    c[INDEX] = __ldg(&a[INDEX]) + b[INDEX];
}
__global__ void read_apart(const float *in, float *out, int stride)
{
    out[INDEX] = in[INDEX * stride];
}
__global__ void write_apart(const float *in, float *out, int stride)
{
    out[INDEX * stride] = in[INDEX];
}
__global__ void write_every_other(const float *in, float *out)
{
    out[INDEX * 2] = in[INDEX];
}
__global__ void scatter(const float *in, float *out)
{
    out[INDEX * 40503 % N] = in[INDEX];
}
__global__ void small_table(const float *in, const unsigned *at, float *out)
{
    out[INDEX] = in[at[INDEX] % 1024];
}
__global__ void tiny_blocks(const float *in, float *out)
{
    out[INDEX] = in[INDEX];
}

__global__ void odd_or_even(const float *in, float *out)
{
    if (threadIdx.x % 2)
        out[INDEX] = in[INDEX] * 2;
    else
        out[N + INDEX] = in[N + INDEX] + in[2 * N + INDEX];
}

__device__ void copy_in_strides(const float *in, float *out, int n)
{
    for (int i = INDEX; i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}
__global__ void strides_full_card(const float *in, float *out, int n)
{
    copy_in_strides(in, out, n);
}
__global__ void strides_few_blocks(const float *in, float *out, int n)
{
    copy_in_strides(in, out, n);
}
__global__ void strides_one_warp(const float *in, float *out, int n)
{
    copy_in_strides(in, out, n);
}
__global__ void low_occupancy(const float *in, float *out)
{
    out[INDEX] = in[INDEX];
}

__global__ void own_chunk(const float *in, float *out, int chunk)
{
    for (int i = 0; i < chunk; i++) out[INDEX * chunk + i] = in[INDEX * chunk + i];
}

__global__ void row_sums(const float *in, float *out, int side)
{
    float sum = 0;
    for (int x = 0; x < side; x++) sum += in[INDEX * side + x];
    out[INDEX] = sum;
}

__global__ void column_sums(const float *in, float *out)
{
    float sum = 0;
    for (int y = 0; y < SIDE; y++) sum += in[y * SIDE + INDEX];
    out[INDEX] = sum;
}

__global__ void five_points(const float *in, float *out)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * SIDE + x;
    if (x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1)
        out[i] = in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE] - 4 * in[i];
}

__global__ void blur(const float *in, float *out)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (x + dx >= 0 && x + dx < SIDE && y + dy >= 0 && y + dy < SIDE)
                sum += weights[3 * dy + dx + 4] * in[(y + dy) * SIDE + x + dx];
    out[y * SIDE + x] = sum;
}

__global__ void wide_window(const float *in, float *out)
{
    float sum = 0;
    for (int k = 0; k < 33; k++) sum += in[INDEX + k];
    out[INDEX] = sum;
}

__global__ void invariant_load(const float *in, float *out, int turns)
{
    float sum = 0;
    for (int k = 0; k < turns; k++) sum += in[INDEX] * in[N + k];
    out[INDEX] = sum;
}

__global__ void sum_in_memory(const float *in, float *out, int turns)
{
    for (int k = 0; k < turns; k++) out[INDEX] += in[k * (N / 8) + INDEX];
}

__global__ void sum_in_register(const float *__restrict__ in, float *__restrict__ out, int turns)
{
    for (int k = 0; k < turns; k++) out[INDEX] += in[k * (N / 8) + INDEX];
}

__global__ void reloaded(const float *in, float *out)
{
    out[INDEX] = in[INDEX] + 1;
    out[N + INDEX] = in[INDEX] * 2;
}

__global__ void not_reloaded(const float *__restrict__ in, float *__restrict__ out)
{
    out[INDEX] = in[INDEX] + 1;
    out[N + INDEX] = in[INDEX] * 2;
}

__global__ void chase(const unsigned *next, unsigned *out, int steps)
{
    unsigned at = INDEX;
    for (int k = 0; k < steps; k++) at = next[at];
    out[INDEX] = at;
}

__global__ void nested_ragged(const float *in, const unsigned *turns, float *out)
{
    float sum = 0;
    unsigned mine = turns[INDEX];
#pragma unroll 1
    for (int outer = 0; outer < 4; outer++) {
        if (mine >> (8 + outer) & 1) continue;
#pragma unroll 1
        for (unsigned k = 0; k < (mine >> 2 * outer) % 4; k++)
            sum += in[(4 * outer + k) * (N / 8) + INDEX];
    }
    out[INDEX] = sum;
}

__global__ void leaves_early(const float *in, float *out)
{
    int k = 0;
#pragma unroll 1
    for (; k < 8; k++)
        if (in[k * (N / 8) + INDEX] > 0.7f) break;
    out[INDEX] = k;
}

__device__ __attribute__((noinline)) float fetch(const float *from)
{
    return from[INDEX];
}
__global__ void calls_twice(const float *in, const unsigned *wanted, float *out)
{
    float sum = wanted[INDEX] % 2 ? fetch(in) : 0;
    out[INDEX] = sum + fetch(in + N);
}

void launch_global(Buffers b)
{
    int blocks = N / BLOCK;
    nothing<<<1, 1>>>();
    fill<<<blocks, BLOCK>>>(b.out);
    add<<<blocks, BLOCK>>>(b.in, b.in + N, b.out);
    read_apart<<<blocks / 8, BLOCK>>>(b.in, b.out, 32);
    write_apart<<<blocks / 2, BLOCK>>>(b.in, b.out, 8);
    write_every_other<<<blocks, BLOCK>>>(b.in, b.out);
    scatter<<<blocks, BLOCK>>>(b.in, b.out);
    small_table<<<blocks, BLOCK>>>(b.in, b.indices, b.out);
    tiny_blocks<<<N / 4 / 16, 16>>>(b.in, b.out);
    odd_or_even<<<blocks, BLOCK>>>(b.in, b.out);
    strides_full_card<<<1056, BLOCK>>>(b.in, b.out, N);
    strides_few_blocks<<<20, BLOCK>>>(b.in, b.out, N);
    strides_one_warp<<<1, 32>>>(b.in, b.out, N / 64);
    low_occupancy<<<N / 64, 64, 48 << 10>>>(b.in, b.out);
    own_chunk<<<blocks / 16, BLOCK>>>(b.in, b.out, 16);
    row_sums<<<SIDE / 128, 128>>>(b.in, b.out, SIDE);
    column_sums<<<SIDE / 128, 128>>>(b.in, b.out);
    five_points<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(b.in, b.out);
    blur<<<dim3(SIDE / 8, SIDE / 16), dim3(8, 8)>>>(b.in, b.out);
    wide_window<<<blocks / 4, BLOCK>>>(b.in, b.out);
    invariant_load<<<blocks / 8, BLOCK>>>(b.in, b.out, 16);
    sum_in_memory<<<blocks / 8, BLOCK>>>(b.in, b.out, 16);
    sum_in_register<<<blocks / 8, BLOCK>>>(b.in, b.out, 16);
    reloaded<<<blocks / 2, BLOCK>>>(b.in, b.out);
    not_reloaded<<<blocks / 2, BLOCK>>>(b.in, b.out);
    chase<<<blocks / 16, BLOCK>>>(b.indices, (unsigned *)b.out, 8);
    nested_ragged<<<blocks / 8, BLOCK>>>(b.in, b.indices, b.out);
    leaves_early<<<blocks / 8, BLOCK>>>(b.in, b.out);
    calls_twice<<<blocks / 4, BLOCK>>>(b.in, b.indices, b.out);
}
