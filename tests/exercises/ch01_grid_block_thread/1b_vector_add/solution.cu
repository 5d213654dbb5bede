/* Adding THREADS - 1 before dividing rounds the number of blocks up, so the
 * last few elements get a block too. That block has threads to spare, and the
 * test against n keeps them away from memory that is not ours. */
enum { THREADS = 256 };

__global__ void add_kernel(const int *a, const int *b, int *sum, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

extern "C" void vector_add(const int *a, const int *b, int *sum, int n)
{
    int blocks = (n + THREADS - 1) / THREADS;
    add_kernel<<<blocks, THREADS>>>(a, b, sum, n);
}
