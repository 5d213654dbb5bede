/* Each thread starts from the place that it writes, and looks up where to
 * read: a gather. No two threads write the same int, and any run of the output
 * can be made on its own. That is what lets the finished sort download one
 * chunk of values while it gathers the next. */
enum { THREADS = 256 };

__global__ void gather_kernel(const int *in, const int *order, int *out, int n, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n * width) return;
    int place = i / width, part = i % width;
    out[i] = in[order[place] * width + part];
}

extern "C" void gather_records(const int *in, const int *order, int *out, int n, int width)
{
    int blocks = (n * width + THREADS - 1) / THREADS;
    gather_kernel<<<blocks, THREADS>>>(in, order, out, n, width);
}
