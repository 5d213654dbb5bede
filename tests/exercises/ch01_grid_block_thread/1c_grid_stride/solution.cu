/* Each thread starts at its own index and steps by the size of the whole grid,
 * so every element is visited once, whatever the grid. At each step
 * neighbouring threads touch neighbouring elements, which is the pattern that
 * GPU memory serves fastest. */
__global__ void scale_kernel(int *data, int n, int factor)
{
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) data[i] *= factor;
}

extern "C" void scale(int *data, int n, int factor, int blocks, int threads)
{
    scale_kernel<<<blocks, threads>>>(data, n, factor);
}
