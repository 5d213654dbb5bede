/* The lanes of a warp usually move together, but nothing promises it.
 * __syncwarp() does: every lane's store comes before any lane's load.
 * __syncthreads() would do as well, but it also makes the warps wait for each
 * other, which they need not. */
enum { THREADS = 128, WARP = 32 };

__global__ void reverse_kernel(int *data, int groups)
{
    __shared__ int tile[THREADS / WARP][WARP];
    int i = blockIdx.x * THREADS + threadIdx.x;
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    bool has_group = i / WARP < groups;

    if (has_group) tile[warp][lane] = data[i];
    __syncwarp();
    if (has_group) data[i] = tile[warp][WARP - 1 - lane];
}

extern "C" void reverse_groups(int *data, int groups)
{
    reverse_kernel<<<(groups * WARP + THREADS - 1) / THREADS, THREADS>>>(data, groups);
}
