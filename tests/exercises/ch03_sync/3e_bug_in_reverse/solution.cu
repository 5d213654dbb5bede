/* The lanes of a warp usually move together, but nothing promises it.
 * __syncwarp() does: every lane's store comes before any lane's load. It suits
 * better than __syncthreads() here, because whole warps of the last block have
 * already returned. */
enum { THREADS = 128, WARP = 32 };

__global__ void reverse_kernel(int *data, int groups)
{
    __shared__ int tile[THREADS / WARP][WARP];
    int i = blockIdx.x * THREADS + threadIdx.x;
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    if (i / WARP >= groups) return;

    tile[warp][lane] = data[i];
    __syncwarp();
    data[i] = tile[warp][WARP - 1 - lane];
}

extern "C" void reverse_groups(int *data, int groups)
{
    reverse_kernel<<<(groups * WARP + THREADS - 1) / THREADS, THREADS>>>(data, groups);
}
