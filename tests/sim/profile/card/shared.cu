/* Patterns in shared memory, and loads from it that the compiler merges. */
#include "card.h"

/* Lanes share an element in runs of `run`, and the elements of neighbouring runs are `step` apart.
 */
template <class Word> __device__ void look_up(const Word *in, Word *out, int run, int step)
{
    __shared__ Word table[BLOCK];
    table[threadIdx.x] = in[INDEX];
    __syncthreads();
    out[INDEX] = table[threadIdx.x / run * step % BLOCK];
}
// NOLINTBEGIN(bugprone-macro-parentheses): Word is a type
#define LOOK_UP(name, Word)                                                                        \
    __global__ void name(const Word *in, Word *out, int run, int step)                             \
    {                                                                                              \
        look_up(in, out, run, step);                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)
LOOK_UP(floats_step_3, float)
LOOK_UP(floats_step_8, float)
LOOK_UP(shorts_step_4, short)
LOOK_UP(doubles_all_one, double)
LOOK_UP(doubles_in_pairs, double)
LOOK_UP(doubles_in_threes, double)
LOOK_UP(float4s_all_one, float4)
LOOK_UP(float4s_in_pairs, float4)
LOOK_UP(float4s_in_eights, float4)
LOOK_UP(float4s_step_2, float4)

__global__ void conflicts_in_a_loop(const float *in, float *out, int stride)
{
    __shared__ float s[BLOCK * 4];
    for (int k = 0; k < 4; k++) s[k * BLOCK + threadIdx.x] = in[INDEX];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += s[(threadIdx.x * stride + k) % (BLOCK * 4)];
    out[INDEX] = sum;
}

__global__ void four_each(const float *in, float *out)
{
    __shared__ float s[BLOCK * 4];
    float mine = in[INDEX];
    for (int k = 0; k < 4; k++) s[4 * threadIdx.x + k] = mine * k;
    __syncthreads();
    int other = 4 * (BLOCK - 1 - threadIdx.x);
    out[INDEX] = s[other] + s[other + 1] * s[other + 2] + s[other + 3];
}

template <int PAD> __device__ void sum_tile_rows(const float *in, float *out)
{
    __shared__ float tile[TILE][TILE + PAD];
    for (int y = 0; y < TILE; y++)
        tile[y][threadIdx.x] = in[(blockIdx.x * TILE + y) * TILE + threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int x = 0; x < TILE; x++) sum += tile[threadIdx.x][x];
    out[INDEX] = sum;
}
__global__ void tile_rows(const float *in, float *out)
{
    sum_tile_rows<0>(in, out);
}
__global__ void tile_rows_padded(const float *in, float *out)
{
    sum_tile_rows<1>(in, out);
}

__global__ void halo(const float *in, float *out)
{
    enum { RADIUS = 3 };
    __shared__ float s[BLOCK + 2 * RADIUS];
    s[threadIdx.x + RADIUS] = in[INDEX + RADIUS];
    if (threadIdx.x < RADIUS) {
        s[threadIdx.x] = in[INDEX];
        s[threadIdx.x + RADIUS + BLOCK] = in[INDEX + RADIUS + BLOCK];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++) sum += s[threadIdx.x + k];
    out[INDEX] = sum;
}

__device__ void multiply(const float *a, const float *b, float *c, float *as, float *bs, int side)
{
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * side + y,
        column = blockIdx.x * side + x;
    float sum = 0;
    for (int base = 0; base < M; base += side) {
        as[y * side + x] = a[row * M + base + x];
        bs[y * side + x] = b[(base + y) * M + column];
        __syncthreads();
        for (int k = 0; k < side; k++) sum += as[y * side + k] * bs[k * side + x];
        __syncthreads();
    }
    c[row * M + column] = sum;
}

__global__ void product_static(const float *a, const float *b, float *c)
{
    __shared__ float as[16 * 16], bs[16 * 16];
    multiply(a, b, c, as, bs, 16);
}

__global__ void product_dynamic(const float *a, const float *b, float *c)
{
    extern __shared__ float tiles[];
    multiply(a, b, c, tiles, tiles + blockDim.x * blockDim.x, blockDim.x);
}

__global__ void product_patches(const float *a, const float *b, float *c)
{
    enum { WIDE = 64, DEEP = 16, PATCH = 4, ROW = 2 * M };
    __shared__ float as[WIDE][DEEP], bs[DEEP][WIDE];
    int x = threadIdx.x % 16 * PATCH, y = threadIdx.x / 16 * PATCH;
    int top = blockIdx.y * WIDE, left = blockIdx.x * WIDE;
    float sums[PATCH][PATCH] = {};
    for (int base = 0; base < M; base += DEEP) {
        for (int turn = 0; turn < 4; turn++) {
            int i = turn * BLOCK + threadIdx.x;
            as[i / DEEP][i % DEEP] = a[(top + i / DEEP) * M + base + i % DEEP];
            bs[i / WIDE][i % WIDE] = b[(base + i / WIDE) * ROW + left + i % WIDE];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEEP; k++)
            for (int i = 0; i < PATCH; i++)
                for (int j = 0; j < PATCH; j++) sums[i][j] += as[y + i][k] * bs[k][x + j];
        __syncthreads();
    }
    for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++) c[(top + y + i) * ROW + left + x + j] = sums[i][j];
}

__global__ void one_thread_adds(const float *in, float *out)
{
    __shared__ float s[BLOCK];
    s[threadIdx.x] = in[INDEX];
    __syncthreads();
    if (threadIdx.x > 0) return;
    float sum = 0;
    for (int k = 0; k < BLOCK; k++) sum += s[k];
    out[blockIdx.x] = sum;
}

__global__ void sum_in_shared(const float *in, float *out, int turns)
{
    __shared__ float s[BLOCK];
    s[threadIdx.x] = 0;
    for (int k = 0; k < turns; k++) s[threadIdx.x] += in[k * (N / 8) + INDEX];
    __syncthreads();
    out[INDEX] = s[BLOCK - 1 - threadIdx.x];
}

void launch_shared(Buffers b)
{
    int blocks = N / 4 / BLOCK;
    floats_step_3<<<blocks, BLOCK>>>(b.in, b.out, 1, 3);
    floats_step_8<<<blocks, BLOCK>>>(b.in, b.out, 1, 8);
    shorts_step_4<<<blocks, BLOCK>>>((short *)b.in, (short *)b.out, 1, 4);
    doubles_all_one<<<blocks, BLOCK>>>((double *)b.in, (double *)b.out, 32, 1);
    doubles_in_pairs<<<blocks, BLOCK>>>((double *)b.in, (double *)b.out, 2, 1);
    doubles_in_threes<<<blocks, BLOCK>>>((double *)b.in, (double *)b.out, 3, 1);
    float4s_all_one<<<blocks, BLOCK>>>((float4 *)b.in, (float4 *)b.out, 32, 1);
    float4s_in_pairs<<<blocks, BLOCK>>>((float4 *)b.in, (float4 *)b.out, 2, 1);
    float4s_in_eights<<<blocks, BLOCK>>>((float4 *)b.in, (float4 *)b.out, 8, 1);
    float4s_step_2<<<blocks, BLOCK>>>((float4 *)b.in, (float4 *)b.out, 1, 2);
    conflicts_in_a_loop<<<blocks, BLOCK>>>(b.in, b.out, 16);
    four_each<<<blocks, BLOCK>>>(b.in, b.out);
    tile_rows<<<N / TILE / TILE, TILE>>>(b.in, b.out);
    tile_rows_padded<<<N / TILE / TILE, TILE>>>(b.in, b.out);
    halo<<<2 * blocks, BLOCK>>>(b.in, b.out);
    dim3 tiles(M / 16, M / 16), tile(16, 16);
    product_static<<<tiles, tile>>>(b.in, b.in + N, b.out);
    product_dynamic<<<tiles, tile, 2 * 16 * 16 * sizeof(float)>>>(b.in, b.in + N, b.out);
    product_patches<<<dim3(M / 32, M / 32), BLOCK>>>(b.in, b.in + N, b.out);
    one_thread_adds<<<2 * blocks, BLOCK>>>(b.in, b.out);
    sum_in_shared<<<blocks / 2, BLOCK>>>(b.in, b.out, 16);
}
