/* Add up each block's elements in a tree.
 *
 * sums[b] is to be the sum of values[256 * b] to values[256 * b + 255], or of as many as there
 * are. Both arrays are on the device. Share out the work: in each round, half of the remaining
 * threads add in the other half's numbers. Use no atomics, and let no thread make more than 100
 * accesses to memory.
 *
 * To check it: make grade EX=3b_block_sum */
enum { THREADS = 256 };

__global__ void sum_kernel(const int *values, int n, int *sums)
{
    __shared__ int partial[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    partial[t] = i < n ? values[i] : 0;

    /* TODO: fold partial[] in half, again and again, until partial[0] holds the sum */

    if (t == 0) sums[blockIdx.x] = partial[0];
}

extern "C" void block_sums(const int *values, int n, int *sums)
{
    sum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, sums);
}
