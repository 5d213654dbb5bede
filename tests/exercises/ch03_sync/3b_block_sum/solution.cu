/* Each round reads what other threads wrote in the round before, so a barrier
 * stands before each. It is outside the `if`, because every thread that is
 * still running must reach it. The last read needs none: thread 0 wrote
 * partial[0] itself. */
enum { THREADS = 256 };

__global__ void sum_kernel(const int *values, int n, int *sums)
{
    __shared__ int partial[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    partial[t] = i < n ? values[i] : 0;

    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) partial[t] += partial[t + half];
    }

    if (t == 0) sums[blockIdx.x] = partial[0];
}

extern "C" void block_sums(const int *values, int n, int *sums)
{
    sum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, sums);
}
