/* Kernels as courses set them. */
#include "card.h"

struct Body {
    float x, y, z, mass;
};

__global__ void saxpy(int n, float a, const float *x, float *y)
{
    int i = INDEX;
    if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void add_matrices_by_columns(const float *a, const float *b, float *c)
{
    int row = INDEX, column = blockIdx.y * blockDim.y + threadIdx.y;
    c[row * SIDE + column] = a[row * SIDE + column] + b[row * SIDE + column];
}

__global__ void square_of_same(const float *a, const float *b, float *c)
{
    c[INDEX] = a[INDEX] * b[INDEX];
}

__global__ void three_points(const float *in, float *out, int n)
{
    int i = INDEX;
    out[i] = in[max(i - 1, 0)] + in[i] + in[min(i + 1, n - 1)];
}

__global__ void momentum(const Body *bodies, float *out)
{
    Body body = bodies[INDEX];
    out[INDEX] = body.mass * (body.x + body.y + body.z);
}

__global__ void matrix_times_vector(const float *a, const float *x, float *y, int n)
{
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[INDEX * n + k] * x[k];
    y[INDEX] = sum;
}

__global__ void sparse_rows(const float *values, const unsigned *columns, const float *x, float *y)
{
    int first = INDEX * 8, end = first + 1 + columns[INDEX] % 8;
    float sum = 0;
#pragma unroll 1
    for (int k = first; k < end; k++) sum += values[k] * x[columns[k]];
    y[INDEX] = sum;
}

__global__ void binary_search(const float *sorted, const float *keys, int *out, int n)
{
    int low = 0, high = n;
    float key = keys[INDEX];
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    out[INDEX] = low;
}

__global__ void dot_product(const float *a, const float *b, float *out, int n)
{
    __shared__ float s[BLOCK];
    float sum = 0;
    for (int i = INDEX; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
    s[threadIdx.x] = sum;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step >>= 1) {
        if (threadIdx.x < (unsigned)step) s[threadIdx.x] += s[threadIdx.x + step];
        __syncthreads();
    }
    if (threadIdx.x == 0) atomicAdd(out, s[0]);
}

__global__ void sum_last_warp_unrolled(const float *in, float *out)
{
    __shared__ float s[BLOCK];
    unsigned t = threadIdx.x, i = blockIdx.x * 2 * BLOCK + t;
    s[t] = in[i] + in[i + BLOCK];
    __syncthreads();
    for (unsigned step = BLOCK / 2; step >= 32; step /= 2) {
        if (t < step) s[t] += s[t + step];
        __syncthreads();
    }
    if (t >= 32) return;
    float sum = s[t];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
    if (t == 0) out[blockIdx.x] = sum;
}

__global__ void sum_in_global(float *data)
{
    float *mine = data + blockIdx.x * blockDim.x;
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        if (threadIdx.x % (2 * step) == 0) mine[threadIdx.x] += mine[threadIdx.x + step];
        __syncthreads();
    }
}

__global__ void transpose_16(const float *in, float *out)
{
    __shared__ float tile[16][16];
    tile[threadIdx.y][threadIdx.x] =
        in[(blockIdx.y * 16 + threadIdx.y) * SIDE + blockIdx.x * 16 + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * 16 + threadIdx.y) * SIDE + blockIdx.y * 16 + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

__global__ void transpose_doubles(const double *in, double *out)
{
    __shared__ double tile[TILE][TILE];
    tile[threadIdx.y][threadIdx.x] = in[(blockIdx.y * TILE + threadIdx.y) * SIDE + INDEX];
    __syncthreads();
    out[(blockIdx.x * TILE + threadIdx.y) * SIDE + blockIdx.y * TILE + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

__global__ void convolve_tiled(const float *in, const float *mask, float *out)
{
    __shared__ float tile[20][20];
    for (int i = threadIdx.y * 16 + threadIdx.x; i < 400; i += 256)
        tile[i / 20][i % 20] = in[(blockIdx.y * 16 + i / 20) * SIDE + blockIdx.x * 16 + i % 20];
    __syncthreads();
    float sum = 0;
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++) sum += mask[5 * y + x] * tile[threadIdx.y + y][threadIdx.x + x];
    out[(blockIdx.y * 16 + threadIdx.y) * SIDE + INDEX] = sum;
}

__global__ void life(const unsigned char *in, unsigned char *out)
{
    int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y, around = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy) around += in[(y + dy + SIDE) % SIDE * SIDE + (x + dx + SIDE) % SIDE] & 1;
    out[y * SIDE + x] = around == 3;
}

__global__ void product_naive_16(const float *a, const float *b, float *c, int n)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y, column = INDEX;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void keep_large(const float *in, float *out, unsigned *count)
{
    if (in[INDEX] > 0.9f) atomicAdd(count, 1);
    if (in[INDEX] > 0.5f) out[INDEX] = in[INDEX];
}

__global__ void reverse_blocks(const float *in, float *out)
{
    extern __shared__ float s[];
    s[blockDim.x - 1 - threadIdx.x] = in[INDEX];
    __syncthreads();
    out[(gridDim.x - 1 - blockIdx.x) * blockDim.x + threadIdx.x] = s[threadIdx.x];
}

__global__ void shared_structs(const Body *in, float *out)
{
    __shared__ Body s[BLOCK];
    s[threadIdx.x] = in[INDEX];
    __syncthreads();
    out[INDEX] = s[BLOCK - 1 - threadIdx.x].mass;
}

__global__ void collatz(const unsigned *in, int *out)
{
    int steps = 0;
    for (unsigned x = in[INDEX] % 1000 + 1; x != 1; steps++) x = x % 2 ? 3 * x + 1 : x / 2;
    out[INDEX] = steps;
}

__global__ void option_prices(const float *in, float *out)
{
    float price = 5 + 25 * in[INDEX], years = 0.25f + in[N + INDEX];
    float d = (logf(price / 20) + 0.065f * years) / (0.3f * sqrtf(years));
    out[INDEX] = price * 0.5f * erfcf(-d * 0.7071f) - 20 * expf(-0.02f * years);
}

__global__ void four_ways(const float *in, float *out)
{
    switch (threadIdx.x % 4) {
    case 0: out[INDEX] = in[INDEX] + 1; break;
    case 1: out[INDEX] = in[N + INDEX] * 3; break;
    case 2: out[INDEX] = sqrtf(in[2 * N + INDEX]); break;
    default: break;
    }
}

void launch_labs(Buffers b)
{
    int blocks = N / BLOCK;
    dim3 square(16, 16), half(SIDE / 16, SIDE / 32);
    saxpy<<<blocks, BLOCK>>>(N - 5, 2, b.in, b.out);
    add_matrices_by_columns<<<half, square>>>(b.in, b.in + N, b.out);
    square_of_same<<<blocks / 2, BLOCK>>>(b.in, b.in, b.out);
    three_points<<<blocks / 2, BLOCK>>>(b.in, b.out, N / 2);
    momentum<<<blocks / 2, BLOCK>>>((Body *)b.in, b.out);
    matrix_times_vector<<<SIDE / 2 / 64, 64>>>(b.in, b.in + N, b.out, SIDE / 2);
    sparse_rows<<<blocks / 8, BLOCK>>>(b.in, b.indices, b.in + N, b.out);
    binary_search<<<blocks / 16, BLOCK>>>(b.in, b.in + N, (int *)b.out, N);
    dot_product<<<blocks / 64, BLOCK>>>(b.in, b.in + N, b.out, N);
    sum_last_warp_unrolled<<<blocks / 4, BLOCK>>>(b.in, b.out);
    sum_in_global<<<blocks / 4, BLOCK>>>(b.out);
    transpose_16<<<half, square>>>(b.in, b.out);
    transpose_doubles<<<dim3(SIDE / TILE, SIDE / TILE / 2), dim3(TILE, TILE)>>>((double *)b.in,
                                                                                (double *)b.out);
    convolve_tiled<<<dim3(SIDE / 16, SIDE / 128), square>>>(b.in, b.in + 2 * N, b.out);
    life<<<dim3(SIDE / 16, SIDE / 64), square>>>((unsigned char *)b.in, (unsigned char *)b.out);
    product_naive_16<<<dim3(M / 16, M / 16), square>>>(b.in, b.in + N, b.out, M);
    keep_large<<<blocks / 2, BLOCK>>>(b.in, b.out, (unsigned *)b.out + N);
    reverse_blocks<<<N / 2 / 1024, 1024, 1024 * sizeof(float)>>>(b.in, b.out);
    shared_structs<<<blocks / 4, BLOCK>>>((Body *)b.in, b.out);
    collatz<<<blocks / 16, BLOCK>>>(b.indices, (int *)b.out);
    option_prices<<<blocks / 2, BLOCK>>>(b.in, b.out);
    four_ways<<<blocks / 2, BLOCK>>>(b.in, b.out);
}
