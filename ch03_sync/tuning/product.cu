/* The matrix product ladder, rungs 1 to 4. All do the same arithmetic. Each waits less for memory
 * than the one before. */
#include "pieces.cuh"

/* One element of c: a row of a, times a column of b. */
__device__ void one_result(Product job, int row, int column)
{
    if (row >= job.rows || column >= job.columns) return;
    float sum = 0;
    for (int k = 0; k < job.depth; k++)
        sum += job.a[row * job.depth + k] * job.b[k * job.columns + column];
    job.c[row * job.columns + column] = sum;
}

/* Rung 1: x picks the row, so a warp's lanes read 32 different rows of a. */
__global__ void product_x_is_row(Product job)
{
    one_result(job, blockIdx.y * TILE + threadIdx.x, blockIdx.x * TILE + threadIdx.y);
}

/* Rung 2: x picks the column. The lanes share one element of a, and read along a row of b. */
__global__ void product_x_is_column(Product job)
{
    one_result(job, blockIdx.y * TILE + threadIdx.y, blockIdx.x * TILE + threadIdx.x);
}

/* Rung 3: the block loads a tile of a and a tile of b, and uses each element 32 times. */
__global__ void product_tiled(Product job)
{
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < job.depth; start += TILE) {
        a_tile[y][x] = element(job.a, job.rows, job.depth, row, start + x);
        b_tile[y][x] = element(job.b, job.depth, job.columns, start + y, column);
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    if (row < job.rows && column < job.columns) job.c[row * job.columns + column] = sum;
}

/* Rung 4: a thread keeps 64 sums in registers. Each value that it takes from shared memory is then
 * used 8 times. Its rows and columns are SIDE apart, so that neighbouring lanes stay neighbours.
 * The launch bounds make nvcc use few enough registers for two blocks to fit on an SM. */
__global__ void __launch_bounds__(THREADS, 2) product_patches(Product job)
{
    __shared__ float a_tile[SQUARE][SLICE], b_tile[SLICE][SQUARE];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * SQUARE, left = blockIdx.x * SQUARE;
    float sums[PATCH][PATCH] = {{0}};

    for (int start = 0; start < job.depth; start += SLICE) {
        for (int i = 0; i < SQUARE; i += SIDE) {
            a_tile[y + i][x] = element(job.a, job.rows, job.depth, top + y + i, start + x);
            b_tile[y][x + i] = element(job.b, job.depth, job.columns, start + y, left + x + i);
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < SLICE; k++) {
            float a[PATCH], b[PATCH];
            for (int i = 0; i < PATCH; i++) a[i] = a_tile[y + i * SIDE][k];
            for (int j = 0; j < PATCH; j++) b[j] = b_tile[k][x + j * SIDE];
            for (int i = 0; i < PATCH; i++)
                for (int j = 0; j < PATCH; j++) sums[i][j] += a[i] * b[j];
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < PATCH; i++) {
        for (int j = 0; j < PATCH; j++) {
            int row = top + y + i * SIDE, column = left + x + j * SIDE;
            if (row < job.rows && column < job.columns)
                job.c[row * job.columns + column] = sums[i][j];
        }
    }
}

cudaError_t launch_product_x_is_row(Product job)
{
    product_x_is_row<<<squares_for(job.rows, job.columns, TILE), dim3(TILE, TILE)>>>(job);
    return cudaGetLastError();
}

cudaError_t launch_product_x_is_column(Product job)
{
    product_x_is_column<<<squares_for(job.rows, job.columns, TILE), dim3(TILE, TILE)>>>(job);
    return cudaGetLastError();
}

cudaError_t launch_product_tiled(Product job)
{
    product_tiled<<<squares_for(job.rows, job.columns, TILE), dim3(TILE, TILE)>>>(job);
    return cudaGetLastError();
}

cudaError_t launch_product_patches(Product job)
{
    product_patches<<<squares_for(job.rows, job.columns, SQUARE), dim3(SIDE, SIDE)>>>(job);
    return cudaGetLastError();
}
