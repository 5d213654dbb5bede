/* The y direction works just as x does: round the grid up, find the index,
 * test it. Memory has only one dimension, so row r starts at r * width.
 * Columns go with x because the threads of a warp are neighbours in x, and so
 * read neighbouring pixels. */
__global__ void mirror_kernel(const int *in, int *out, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height)
        out[row * width + (width - 1 - column)] = in[row * width + column];
}

extern "C" void mirror(const int *in, int *out, int width, int height)
{
    dim3 block(32, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    mirror_kernel<<<grid, block>>>(in, out, width, height);
}
