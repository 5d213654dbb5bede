/* Another way: a butterfly, which leaves the answer in every lane. */
#include <limits.h>

enum { THREADS = 256, WARP = 32 };

__global__ void maximum_kernel(const int *values, int n, int *maxima)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int best = i < n ? values[i] : INT_MIN;

    for (int bit = 1; bit < WARP; bit <<= 1) {
        int other = __shfl_xor_sync(~0U, best, bit);
        if (other > best) best = other;
    }

    if (i < n && i % WARP == 0) maxima[i / WARP] = best;
}

extern "C" void warp_maxima(const int *values, int n, int *maxima)
{
    maximum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, maxima);
}
