/* Another way: a grid of one dimension, with the row and the column found by division. */
__global__ void flip(const int *from, int *to, int width, int pixels)
{
    int pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= pixels) return;
    to[pixel] = from[pixel / width * width + width - 1 - pixel % width];
}

extern "C" void mirror(const int *in, int *out, int width, int height)
{
    flip<<<width * height / 128 + 1, 128>>>(in, out, width, width * height);
}
