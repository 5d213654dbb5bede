/* Another way: each thread takes 16 neighbouring values. */
__global__ void add_sixteen(const int *values, int n, int *total)
{
    int first = 16 * (blockIdx.x * blockDim.x + threadIdx.x), sum = 0;
    for (int i = first; i < first + 16 && i < n; i++) sum += values[i];
    if (first < n) atomicAdd(total, sum);
}

extern "C" void add_up(const int *values, int n, int *total)
{
    add_sixteen<<<n / (16 * 128) + 1, 128>>>(values, n, total);
}
