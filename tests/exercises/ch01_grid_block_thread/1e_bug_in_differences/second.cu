/* Another way: each thread looks back, and the first has nothing to do. */
enum { THREADS = 256 };

__global__ void difference_kernel(const int *readings, int reading_count, int *changes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < reading_count) changes[i - 1] = readings[i] - readings[i - 1];
}

extern "C" void differences(const int *readings, int *changes, int n)
{
    int reading_count = n + 1;
    int blocks = (reading_count + THREADS - 1) / THREADS;
    difference_kernel<<<blocks, THREADS>>>(readings, reading_count, changes);
}
