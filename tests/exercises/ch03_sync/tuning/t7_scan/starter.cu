/* Scan an array, in a few passes over it.
 *
 * out[i] is to be the sum of all the values before in[i], so out[0] is 0. Leave `in` as it is. n
 * may be any size. `scratch` has room for n + 1024 ints, and is yours to use. It starts out as
 * rubbish. All three are on the device.
 *
 * The result is right, but each doubling of the gap is a whole pass over global memory. For every
 * 32 values, move at most 20 sectors in 7 requests, and use at most 40 wavefronts, 24 shuffles and
 * 1 atomic.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t7_scan */
#include "common/errors.h"

enum { THREADS = 256 };

/* TODO: replace both kernels */
__global__ void add_from_gap(const int *from, int *to, int n, int gap)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) to[i] = from[i] + (i >= gap ? from[i - gap] : 0);
}

__global__ void take_own_away(const int *sums, const int *in, int *out, int n)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) out[i] = sums[i] - in[i];
}

extern "C" void scan(const int *in, int *out, int n, int *scratch)
{
    int blocks = (n + THREADS - 1) / THREADS;
    const int *from = in;
    for (int gap = 1; gap < n; gap *= 2) {
        int *to = from == out ? scratch : out;
        add_from_gap<<<blocks, THREADS>>>(from, to, n, gap);
        from = to;
    }
    take_own_away<<<blocks, THREADS>>>(from, in, out, n);
}
