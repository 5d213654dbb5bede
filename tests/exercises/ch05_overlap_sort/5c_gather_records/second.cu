/* Another way: a warp for each record, whose lanes share out its ints. */
__global__ void move(const int *in, const int *order, int *out, int n, int width)
{
    int place = blockIdx.x * blockDim.y + threadIdx.y;
    if (place >= n) return;
    const int *record = in + (size_t)order[place] * width;
    for (int k = threadIdx.x; k < width; k += 32) out[(size_t)place * width + k] = record[k];
}

extern "C" void gather_records(const int *in, const int *order, int *out, int n, int width)
{
    move<<<(n + 3) / 4, dim3(32, 4)>>>(in, order, out, n, width);
}
