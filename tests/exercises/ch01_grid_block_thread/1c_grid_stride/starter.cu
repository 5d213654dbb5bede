/* Cover any amount of data with a grid of fixed size.
 *
 * Multiply every element of data, which is on the device, by factor. The caller chooses the
 * grid, to suit the card, and it may have far fewer threads than there are elements. Leave the
 * launch as it is, and change the kernel.
 *
 * To check it: make grade EX=1c_grid_stride */
__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    /* TODO: one element for each thread is no longer enough */
    if (i < n) data[i] *= factor;
}

extern "C" void scale(int *data, int n, int factor, int blocks, int threads)
{
    scale_kernel<<<blocks, threads>>>(data, n, factor);
}
