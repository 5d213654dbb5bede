/* Move the values after sorting the keys.
 *
 * To sort large records, sort (key, index) pairs, and then move each record once. That sort is
 * done: order[r] is the index of the record that belongs in place r. A record is `width` ints.
 * Copy the n records from `in` to their places in `out`. All three arrays are on the device.
 *
 * Use a thread for each int, not for each record, so that neighbouring threads write
 * neighbouring addresses. No thread may make more than 16 accesses to memory.
 *
 * To check it: make grade EX=5c_gather_records */
enum { THREADS = 256 };

__global__ void gather_kernel(const int *in, const int *order, int *out, int n, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    /* TODO: out[i] is part of which record, and which part? This is right only if width is 1. */
    if (i < n * width) out[i] = in[order[i]];
}

extern "C" void gather_records(const int *in, const int *order, int *out, int n, int width)
{
    int blocks = (n * width + THREADS - 1) / THREADS;
    gather_kernel<<<blocks, THREADS>>>(in, order, out, n, width);
}
