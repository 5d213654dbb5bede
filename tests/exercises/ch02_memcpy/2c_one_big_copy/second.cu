/* Another way: a pinned buffer, filled element by element. */
#include "common/errors.h"

extern "C" void upload_rows(const int *const *rows, int row_count, int width, int *matrix)
{
    int n = row_count * width, *staging;
    CUDA_CHECK(cudaMallocHost(&staging, n * sizeof(int)));
    for (int i = 0; i < n; i++) staging[i] = rows[i / width][i % width];
    CUDA_CHECK(cudaMemcpyAsync(matrix, staging, n * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFreeHost(staging));
}
