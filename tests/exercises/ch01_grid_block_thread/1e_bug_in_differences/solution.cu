/* The thread of the last reading has no next one: it read past one array and
 * wrote past the other. A GPU lets that go, because allocations are padded and
 * it checks only whole pages. One day the next array is there instead. Test
 * the largest index that a thread uses. */
enum { THREADS = 256 };

__global__ void difference_kernel(const int *readings, int reading_count, int *changes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 >= reading_count) return;
    int change = readings[i + 1] - readings[i];
    changes[i] = change;
}

extern "C" void differences(const int *readings, int *changes, int n)
{
    int reading_count = n + 1;
    int blocks = (reading_count + THREADS - 1) / THREADS;
    difference_kernel<<<blocks, THREADS>>>(readings, reading_count, changes);
}
