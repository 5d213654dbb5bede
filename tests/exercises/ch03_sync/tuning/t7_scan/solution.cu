/* Each block scans its own values in shared memory, and notes their total. The
 * totals are a shorter scan of the same kind. Scanned, they say what comes
 * before each block, and a last launch adds that on. However long the array, it
 * is read twice and written twice. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scan_blocks(const int *in, int *out, int n, int *totals)
{
    __shared__ int sums[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    int value = i < n ? in[i] : 0, sum = value;
    for (int gap = 1; gap < THREADS; gap *= 2) {
        sums[t] = sum;
        __syncthreads();
        if (t >= gap) sum += sums[t - gap];
        __syncthreads(); /* before the sums are replaced */
    }
    if (i < n) out[i] = sum - value;
    if (t == THREADS - 1) totals[blockIdx.x] = sum;
}

__global__ void add_offsets(int *out, int n, const int *offsets)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) out[i] += offsets[blockIdx.x];
}

extern "C" void scan(const int *in, int *out, int n, int *scratch)
{
    int blocks = (n + THREADS - 1) / THREADS;
    scan_blocks<<<blocks, THREADS>>>(in, out, n, scratch);
    if (blocks == 1) return;
    scan(scratch, scratch, blocks, scratch + blocks);
    add_offsets<<<blocks, THREADS>>>(out, n, scratch);
}
