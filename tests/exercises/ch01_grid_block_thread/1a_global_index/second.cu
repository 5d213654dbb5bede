/* Another way: the blocks take turns, element by element. It is right, though slower on a GPU. */
enum { THREADS = 256 };

__global__ void double_kernel(const int *in, int *out, int n)
{
    int i = threadIdx.x * gridDim.x + blockIdx.x;
    if (i < n) out[i] = 2 * in[i];
}

extern "C" void double_all(const int *in, int *out, int n)
{
    int blocks = (n + THREADS - 1) / THREADS;
    double_kernel<<<blocks, THREADS>>>(in, out, n);
}
