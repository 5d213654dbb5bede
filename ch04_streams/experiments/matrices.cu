/* The two kernels of the case study, with a thread for each element of the result. */
#include "matrices.h"

__global__ void multiply(const int *a, const int *b, int *c, unsigned side)
{
    size_t column = blockIdx.x * blockDim.x + threadIdx.x;
    size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= side || column >= side) return;
    int sum = 0;
    for (size_t k = 0; k < side; k++) sum += a[row * side + k] * b[k * side + column];
    c[row * side + column] = sum;
}

__global__ void add(const int *a, const int *b, int *c, unsigned side)
{
    size_t column = blockIdx.x * blockDim.x + threadIdx.x;
    size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    size_t i = row * side + column;
    if (row < side && column < side) c[i] = a[i] + b[i];
}

enum { TILE = 16 };

static dim3 tiles_for(unsigned side)
{
    unsigned across = side == 0 ? 1 : (side + TILE - 1) / TILE;
    return dim3(across, across);
}

cudaError_t launch_multiply(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream)
{
    multiply<<<tiles_for(side), dim3(TILE, TILE), 0, stream>>>(a, b, c, side);
    return cudaGetLastError();
}

cudaError_t launch_add(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream)
{
    add<<<tiles_for(side), dim3(TILE, TILE), 0, stream>>>(a, b, c, side);
    return cudaGetLastError();
}
