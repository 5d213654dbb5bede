/* Index in two dimensions.
 *
 * An image of width x height pixels is stored row after row, on the device. Write its mirror
 * image to out: each row reversed, with the rows in the same order. Use one thread for each
 * pixel.
 *
 *       1 2 3   becomes   3 2 1
 *       4 5 6             6 5 4
 *
 * To check it: make grade EX=1d_mirror_image */
__global__ void mirror_kernel(const int *in, int *out, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = 0; /* TODO */
    if (column < width && row < height) {
        /* TODO: which element is (row, column), and where does it go? */
        out[column] = in[column];
    }
}

extern "C" void mirror(const int *in, int *out, int width, int height)
{
    dim3 block(32, 8);
    dim3 grid(1, 1); /* TODO: cover the whole image */
    mirror_kernel<<<grid, block>>>(in, out, width, height);
}
