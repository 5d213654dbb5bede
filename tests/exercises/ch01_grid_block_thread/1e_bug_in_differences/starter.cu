/* Find the bug.
 *
 * readings holds n + 1 values, and changes has room for n. Both are on the device. This should
 * make changes[i] = readings[i + 1] - readings[i]. On a real GPU it nearly always gives the
 * right answer. It is wrong all the same: read the simulator's report, and fix the cause.
 *
 * To check it: make grade EX=1e_bug_in_differences */
enum { THREADS = 256 };

__global__ void difference_kernel(const int *readings, int reading_count, int *changes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= reading_count) return;
    int change = readings[i + 1] - readings[i];
    changes[i] = change;
}

extern "C" void differences(const int *readings, int *changes, int n)
{
    int reading_count = n + 1;
    int blocks = (reading_count + THREADS - 1) / THREADS;
    difference_kernel<<<blocks, THREADS>>>(readings, reading_count, changes);
}
