/* Rung 5 of the matrix product. It is rung 4 with less waiting: values move four at a time, and
 * the next slice of the depth is already on its way while this one is multiplied. */
#include "pieces.cuh"

enum { HALF = SQUARE / 2 };

/* A slice of a and of b. a is stored turned over, so that a thread's rows lie side by side as its
 * columns do. Its padding is for the banks, and is a whole float4 to keep every row aligned. */
struct __align__(16) Slice
{
    float a[SLICE][SQUARE + 4], b[SLICE][SQUARE];
};

/* What one thread carries from global to shared memory: 256 of these make a Slice. */
struct Load {
    float4 a[2], b[2];
};

__device__ float4 four_elements(const float *matrix, int rows, int columns, int row, int column)
{
    if (row >= rows || column >= columns) return make_float4(0, 0, 0, 0);
    return *(const float4 *)&matrix[row * columns + column];
}

/* It takes 4 threads to cover a row of a's slice, and 32 to cover a row of b's. */
__device__ void fetch(Load *load, Product job, int start)
{
    int t = threadIdx.x, top = blockIdx.y * SQUARE, left = blockIdx.x * SQUARE;
    for (int i = 0; i < 2; i++) {
        int row = t / 4 + i * HALF, k = t % 4 * 4;
        load->a[i] = four_elements(job.a, job.rows, job.depth, top + row, start + k);
    }
    for (int i = 0; i < 2; i++) {
        int k = t / 32 + i * SLICE / 2, column = t % 32 * 4;
        load->b[i] = four_elements(job.b, job.depth, job.columns, start + k, left + column);
    }
}

__device__ void put_down(const Load *load, Slice *slice)
{
    int t = threadIdx.x;
    for (int i = 0; i < 2; i++) {
        int row = t / 4 + i * HALF, k = t % 4 * 4;
        slice->a[k][row] = load->a[i].x;
        slice->a[k + 1][row] = load->a[i].y;
        slice->a[k + 2][row] = load->a[i].z;
        slice->a[k + 3][row] = load->a[i].w;
    }
    for (int i = 0; i < 2; i++) {
        int k = t / 32 + i * SLICE / 2, column = t % 32 * 4;
        *(float4 *)&slice->b[k][column] = load->b[i];
    }
}

/* A thread's 8 rows, or columns, are two groups of four that lie half a square apart. */
__device__ void take_eight(float *eight, const float *line, int place)
{
    float4 low = *(const float4 *)&line[4 * place], high = *(const float4 *)&line[4 * place + HALF];
    eight[0] = low.x, eight[1] = low.y, eight[2] = low.z, eight[3] = low.w;
    eight[4] = high.x, eight[5] = high.y, eight[6] = high.z, eight[7] = high.w;
}

/* 4 loads from shared memory feed 64 multiply-adds. Unrolling keeps the arrays in registers. */
__device__ void multiply(const Slice *slice, float sums[PATCH][PATCH], int x, int y)
{
#pragma unroll
    for (int k = 0; k < SLICE; k++) {
        float a[PATCH], b[PATCH];
        take_eight(a, slice->a[k], y);
        take_eight(b, slice->b[k], x);
#pragma unroll
        for (int i = 0; i < PATCH; i++)
            for (int j = 0; j < PATCH; j++) sums[i][j] += a[i] * b[j];
    }
}

__device__ void store_patch(Product job, float sums[PATCH][PATCH], int x, int y)
{
    int top = blockIdx.y * SQUARE, left = blockIdx.x * SQUARE;
#pragma unroll
    for (int i = 0; i < PATCH; i++) {
        for (int j = 0; j < PATCH; j += 4) {
            int row = top + i / 4 * HALF + 4 * y + i % 4, column = left + j / 4 * HALF + 4 * x;
            if (row < job.rows && column < job.columns)
                *(float4 *)&job.c[row * job.columns + column] =
                    make_float4(sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]);
        }
    }
}

/* A load does not stop a thread: using its value does. So fetch() returns at once, and memory has
 * the whole of multiply() in which to answer. */
__global__ void __launch_bounds__(THREADS, 2) product_wide(Product job)
{
    __shared__ Slice slice;
    int t = threadIdx.x, x = t % SIDE, y = t / SIDE;
    float sums[PATCH][PATCH] = {{0}};
    Load load;
    fetch(&load, job, 0);
    for (int start = 0; start < job.depth; start += SLICE) {
        put_down(&load, &slice);
        __syncthreads();
        fetch(&load, job, start + SLICE);
        multiply(&slice, sums, x, y);
        __syncthreads();
    }
    store_patch(job, sums, x, y);
}

/* A float4 must start at a multiple of 16 bytes, and so must every row. Libraries do as this does:
 * they keep several kernels, and choose by the shape. */
cudaError_t launch_product_wide(Product job)
{
    if (job.columns % 4 != 0 || job.depth % 4 != 0) return launch_product_patches(job);
    product_wide<<<squares_for(job.rows, job.columns, SQUARE), THREADS>>>(job);
    return cudaGetLastError();
}
