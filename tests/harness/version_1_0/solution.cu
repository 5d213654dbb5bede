/* A thread for each element. */
__global__ void negate_kernel(float *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = -data[i];
}

extern "C" void negate(float *data, int n)
{
    negate_kernel<<<n / 256 + 1, 256>>>(data, n);
}
