/* An exercise as release 1.0.0 had instructors write one. Negate each element. */
__global__ void negate_kernel(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = 0; /* TODO */
}

/* libc has a function of this name too. */
extern "C" void step(int *data, int n)
{
    negate_kernel<<<n / 256 + 1, 256>>>(data, n);
}
