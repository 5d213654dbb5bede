/* Another way: add up each block's part first, so that `out` is written only once. A warp takes a
 * long part and carries its sum along it, with shuffles and no shared memory. */
#include "common/errors.h"

enum { PART = 1024 };

__device__ int warp_scan(int sum)
{
    for (int gap = 1; gap < 32; gap *= 2) {
        int before = __shfl_up_sync(~0u, sum, gap);
        if (threadIdx.x >= gap) sum += before;
    }
    return sum;
}

/* Scans from `first` up to `end`, and returns the total. With no `out`, it only adds. */
__device__ int sweep(const int *in, int *out, int first, int end, int carry)
{
    for (int start = first; start < end; start += 32) {
        int i = start + threadIdx.x, value = i < end ? in[i] : 0, sum = carry + warp_scan(value);
        if (out && i < end) out[i] = sum - value;
        carry = __shfl_sync(~0u, sum, 31);
    }
    return carry;
}

__global__ void total_parts(const int *in, int n, int *totals)
{
    int first = blockIdx.x * PART, total = sweep(in, NULL, first, min(first + PART, n), 0);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

__global__ void scan_totals(int *totals, int count)
{
    sweep(totals, totals, 0, count, 0);
}

__global__ void scan_parts(const int *in, int *out, int n, const int *offsets)
{
    int first = blockIdx.x * PART;
    sweep(in, out, first, min(first + PART, n), offsets[blockIdx.x]);
}

extern "C" void scan(const int *in, int *out, int n, int *scratch)
{
    int parts = (n + PART - 1) / PART;
    total_parts<<<parts, 32>>>(in, n, scratch);
    scan_totals<<<1, 32>>>(scratch, parts);
    scan_parts<<<parts, 32>>>(in, out, n, scratch);
}
