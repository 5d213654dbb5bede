/* Another way: neighbours first, with a gap that doubles. */
enum { THREADS = 256 };

__global__ void sum_kernel(const int *values, int n, int *sums)
{
    __shared__ int partial[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    partial[t] = i < n ? values[i] : 0;

    __syncthreads();
    for (int gap = 1; gap < THREADS; gap *= 2) {
        if (t % (2 * gap) == 0) partial[t] = partial[t] + partial[t + gap];
        __syncthreads();
    }

    if (t == 0) sums[blockIdx.x] = partial[0];
}

extern "C" void block_sums(const int *values, int n, int *sums)
{
    sum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, sums);
}
