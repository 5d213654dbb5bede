/* Each thread adds up its own share of the values first, so it needs just one
 * atomic operation to add that to the total. */
enum { BLOCKS = 8, THREADS = 128 };

__global__ void add_up_kernel(const int *values, int n, int *total)
{
    int sum = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS) sum += values[i];
    atomicAdd(total, sum);
}

extern "C" void add_up(const int *values, int n, int *total)
{
    add_up_kernel<<<BLOCKS, THREADS>>>(values, n, total);
}
