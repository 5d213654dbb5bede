__global__ void scale_kernel(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= 3;
}

void scale(int *data, int n)
{
    scale_kernel<<<(n + 31) / 32, 32>>>(data, n);
}
