/* The transpose ladder. A block moves one tile of 32 x 32 elements. It has 32 x STRIP threads, so
 * each warp is one row of threads, and the block goes down the tile a strip at a time. */
#include "pieces.cuh"

enum { STRIP = 8 };

/* Rung 1: a warp reads along a row, and so writes down a column. */
__global__ void transpose_naive(const float *in, float *out, int rows, int columns)
{
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x;
    for (int strip = 0; strip < TILE; strip += STRIP) {
        int y = strip + threadIdx.y;
        if (top + y < rows && left + x < columns)
            out[(left + x) * rows + top + y] = in[(top + y) * columns + left + x];
    }
}

/* The tile is turned in shared memory, so a warp both reads and writes along a row. `pitch` is the
 * distance from one row of `tile` to the next. */
__device__ void through_tile(const float *in, float *out, int rows, int columns, float *tile,
                             int pitch)
{
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x;
    for (int strip = 0; strip < TILE; strip += STRIP) {
        int y = strip + threadIdx.y;
        tile[y * pitch + x] = element(in, rows, columns, top + y, left + x);
    }
    __syncthreads();
    for (int strip = 0; strip < TILE; strip += STRIP) {
        int y = strip + threadIdx.y;
        if (left + y < columns && top + x < rows)
            out[(left + y) * rows + top + x] = tile[x * pitch + y];
    }
}

/* Rung 2: now a warp reads down a column of the tile, and a column lies in a single bank. */
__global__ void transpose_tiled(const float *in, float *out, int rows, int columns)
{
    __shared__ float tile[TILE * TILE];
    through_tile(in, out, rows, columns, tile, TILE);
}

/* Rung 3: one unused float after each row moves the next row along by one bank. */
__global__ void transpose_padded(const float *in, float *out, int rows, int columns)
{
    __shared__ float tile[TILE * (TILE + 1)];
    through_tile(in, out, rows, columns, tile, TILE + 1);
}

cudaError_t launch_transpose_naive(const float *in, float *out, int rows, int columns)
{
    dim3 tiles = squares_for(rows, columns, TILE);
    transpose_naive<<<tiles, dim3(TILE, STRIP)>>>(in, out, rows, columns);
    return cudaGetLastError();
}

cudaError_t launch_transpose_tiled(const float *in, float *out, int rows, int columns)
{
    dim3 tiles = squares_for(rows, columns, TILE);
    transpose_tiled<<<tiles, dim3(TILE, STRIP)>>>(in, out, rows, columns);
    return cudaGetLastError();
}

cudaError_t launch_transpose_padded(const float *in, float *out, int rows, int columns)
{
    dim3 tiles = squares_for(rows, columns, TILE);
    transpose_padded<<<tiles, dim3(TILE, STRIP)>>>(in, out, rows, columns);
    return cudaGetLastError();
}
