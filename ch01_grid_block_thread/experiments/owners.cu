/* Kernels that write down which thread got which element. */
#include "owners.h"

#include "blocks.h"

/* These two index as vec_add and vec_add_strided do, but each thread signs its name. */
__global__ void sign(Owner *owners, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    owners[i].block = (int)blockIdx.x;
    owners[i].thread = (int)threadIdx.x;
}

cudaError_t launch_sign(Owner *owners, size_t n, unsigned threads)
{
    sign<<<blocks_for(n, threads), threads>>>(owners, n);
    return cudaGetLastError();
}

__global__ void sign_strided(Owner *owners, size_t n)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += stride) {
        owners[i].block = (int)blockIdx.x;
        owners[i].thread = (int)threadIdx.x;
    }
}

cudaError_t launch_sign_strided(Owner *owners, size_t n, unsigned blocks, unsigned threads)
{
    sign_strided<<<blocks, threads>>>(owners, n);
    return cudaGetLastError();
}

/* In two dimensions, the same index and the same bounds check are written twice. */
__global__ void paint(int *image, unsigned width, unsigned height)
{
    size_t column = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t row = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height)
        image[row * width + column] = (int)(blockIdx.y * gridDim.x + blockIdx.x);
}

cudaError_t launch_paint(int *image, unsigned width, unsigned height)
{
    dim3 threads(TILE_WIDTH, TILE_HEIGHT);
    dim3 blocks(blocks_for(width, TILE_WIDTH), blocks_for(height, TILE_HEIGHT));
    paint<<<blocks, threads>>>(image, width, height);
    return cudaGetLastError();
}
