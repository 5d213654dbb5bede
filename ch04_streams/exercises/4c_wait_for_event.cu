/* Make one stream wait for another, without stopping the host.
 *
 * a is doubled in the stream `first` while b is tripled in `second`. Then b is added to a, in
 * `first`. Nothing makes that last kernel wait for b. Mend that with an event. The two scalings
 * must still be free to overlap, and the function must return without waiting: its caller waits
 * for `first` alone. Destroy whatever you create.
 *
 * To check it: make grade EX=4c_wait_for_event */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

__global__ void add_kernel(int *a, const int *b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] += b[i];
}

extern "C" void combine(int *a, int *b, int n, cudaStream_t first, cudaStream_t second)
{
    int blocks = (n + THREADS - 1) / THREADS;
    scale_kernel<<<blocks, THREADS, 0, first>>>(a, n, 2);
    scale_kernel<<<blocks, THREADS, 0, second>>>(b, n, 3);
    /* TODO: `first` must not go on until `second` has come this far */
    add_kernel<<<blocks, THREADS, 0, first>>>(a, b, n);
}
