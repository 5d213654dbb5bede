/* threadIdx.x starts again from 0 in every block. The blocks before this one
 * hold blockIdx.x * blockDim.x threads, so adding the two gives each thread of
 * the grid a different number, with no gaps. */
enum { THREADS = 256 };

__global__ void double_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
}

extern "C" void double_all(const int *in, int *out, int n)
{
    int blocks = (n + THREADS - 1) / THREADS;
    double_kernel<<<blocks, THREADS>>>(in, out, n);
}
