/* Another way: a shuffle, which needs no shared memory at all. */
enum { THREADS = 128, WARP = 32 };

__global__ void reverse_kernel(int *data, int groups)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < groups * WARP) data[i] = __shfl_xor_sync(0xffffffff, data[i], WARP - 1);
}

extern "C" void reverse_groups(int *data, int groups)
{
    reverse_kernel<<<(groups * WARP + THREADS - 1) / THREADS, THREADS>>>(data, groups);
}
