/* Another way: each thread takes one run of neighbouring elements. */
__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int run = n / (gridDim.x * blockDim.x) + 1;
    for (int j = i * run; j < n && j < (i + 1) * run; j++) data[j] *= factor;
}

extern "C" void scale(int *data, int n, int factor, int blocks, int threads)
{
    scale_kernel<<<blocks, threads>>>(data, n, factor);
}
