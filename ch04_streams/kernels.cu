/* Chapter 4's kernels. What is new is the launch: its fourth argument names a stream. (The third
 * asks for extra shared memory, and is 0 here.) */
#include "kernels.h"

#include "common/lab/card.h"

__global__ void slow_double(const int *in, int *out, size_t n, long long ticks)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    long long start = first == 0 ? clock64() : 0;
    for (size_t i = first; i < n; i += (size_t)gridDim.x * blockDim.x) out[i] = 2 * in[i];
    while (first == 0 && clock64() - start < ticks) {
        /* A kernel lasts as long as its slowest thread. */
    }
}

cudaError_t launch_slow_double(const int *in, int *out, size_t n, long long ticks,
                               cudaStream_t stream)
{
    unsigned blocks = card_attribute(cudaDevAttrMultiProcessorCount);
    slow_double<<<blocks, 512, 0, stream>>>(in, out, n, ticks);
    return cudaGetLastError();
}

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
