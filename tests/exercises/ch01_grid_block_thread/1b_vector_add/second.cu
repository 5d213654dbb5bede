/* Another way: one block too many at times, which the early return makes harmless. */
enum { THREADS = 256 };

__global__ void add_kernel(const int *a, const int *b, int *sum, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    sum[i] = a[i] + b[i];
}

extern "C" void vector_add(const int *a, const int *b, int *sum, int n)
{
    int blocks = n / THREADS + 1;
    add_kernel<<<blocks, THREADS>>>(a, b, sum, n);
}
