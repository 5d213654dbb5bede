/* Add up an array.
 *
 * Add the n values to *total, which starts at 0. Both are on the device. Have no race, and make at
 * most n / 4 atomic operations on global memory.
 *
 * To check it: make grade EX=NEW_EXERCISE */
enum { BLOCKS = 8, THREADS = 128 };

__global__ void add_up_kernel(const int *values, int n, int *total)
{
    (void)values, (void)n, (void)total; /* TODO */
}

extern "C" void add_up(const int *values, int n, int *total)
{
    add_up_kernel<<<BLOCKS, THREADS>>>(values, n, total);
}
