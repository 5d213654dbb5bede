/* Each thread adds up its share of a row, and makes one atomic addition. */
enum { THREADS = 32 };

__global__ void sum_kernel(const float *matrix, int width, float *sums)
{
    float sum = 0;
    for (int x = threadIdx.x; x < width; x += THREADS) sum += matrix[blockIdx.x * width + x];
    atomicAdd(&sums[blockIdx.x], sum);
}

extern "C" void row_sums(const float *matrix, int width, int height, float *sums)
{
    cudaMemset(sums, 0, height * sizeof *sums);
    sum_kernel<<<height, THREADS>>>(matrix, width, sums);
}
