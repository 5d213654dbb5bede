/* Launch enough threads, and let the spare ones do nothing.
 *
 * Make sum[i] = a[i] + b[i] for every i below n. The arrays are on the device, and n is anything
 * from 1 to many millions. A block holds at most 1024 threads, so one block is not enough, and n
 * is seldom a whole number of blocks.
 *
 * To check it: make grade EX=1b_vector_add */
enum { THREADS = 256 };

__global__ void add_kernel(const int *a, const int *b, int *sum, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    (void)n; /* TODO: some threads lie past the end of the arrays */
    sum[i] = a[i] + b[i];
}

extern "C" void vector_add(const int *a, const int *b, int *sum, int n)
{
    int blocks = 1; /* TODO: enough blocks for n elements */
    add_kernel<<<blocks, THREADS>>>(a, b, sum, n);
}
