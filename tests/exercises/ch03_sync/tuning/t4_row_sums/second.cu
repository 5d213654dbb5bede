/* Another way: a block for each piece of a row, a tree in shared memory, and one atomic. */
#include "common/errors.h"

__global__ void add_piece(const float *matrix, int width, float *sums)
{
    __shared__ float partial[256];
    int t = threadIdx.x, column = blockIdx.y * 256 + t;
    partial[t] = column < width ? matrix[blockIdx.x * width + column] : 0;
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) partial[t] += partial[t + half];
    }
    if (t == 0) atomicAdd(&sums[blockIdx.x], partial[0]);
}

extern "C" void row_sums(const float *matrix, int width, int height, float *sums)
{
    CUDA_CHECK(cudaMemset(sums, 0, height * sizeof(float)));
    add_piece<<<dim3(height, (width + 255) / 256), 256>>>(matrix, width, sums);
}
