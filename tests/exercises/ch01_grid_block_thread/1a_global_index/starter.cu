/* Give each thread an element of its own.
 *
 * The launch below starts at least n threads, in blocks of 256. Every thread runs the same code,
 * so each must work out for itself which element is its own. Make out[i] = 2 * in[i] for every i
 * below n. Both arrays are on the device.
 *
 * To check it: make grade EX=1a_global_index */
enum { THREADS = 256 };

__global__ void double_kernel(const int *in, int *out, int n)
{
    int i = 0; /* TODO: this thread's place in the whole grid */
    if (i < n) out[i] = 2 * in[i];
}

extern "C" void double_all(const int *in, int *out, int n)
{
    int blocks = (n + THREADS - 1) / THREADS;
    double_kernel<<<blocks, THREADS>>>(in, out, n);
}
