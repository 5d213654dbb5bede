/* A kernel that is wrong on purpose, for compute-sanitizer and the simulator to find. */
#include "pieces.cuh"

/* A thread reads what another warp writes, and there is no barrier in between. */
__global__ void transpose_no_barrier(const float *in, float *out, int rows, int columns)
{
    __shared__ float tile[TILE][TILE + 1];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = element(in, rows, columns, top + y, left + x);
    if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

cudaError_t launch_transpose_no_barrier(const float *in, float *out, int rows, int columns)
{
    dim3 tiles = squares_for(rows, columns, TILE);
    transpose_no_barrier<<<tiles, dim3(TILE, TILE)>>>(in, out, rows, columns);
    return cudaGetLastError();
}
