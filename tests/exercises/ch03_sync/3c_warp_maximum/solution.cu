/* It is the tree again, in registers: five shuffles fold 32 values into lane
 * 0. A shuffle waits for every lane in its mask, so no barrier is needed. The
 * threads past n stay and take part, with a value that cannot win. */
#include <limits.h>

enum { THREADS = 256, WARP = 32 };

__global__ void maximum_kernel(const int *values, int n, int *maxima)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int best = i < n ? values[i] : INT_MIN;

    for (int half = WARP / 2; half > 0; half /= 2)
        best = max(best, __shfl_down_sync(0xffffffff, best, half));

    if (i < n && i % WARP == 0) maxima[i / WARP] = best;
}

extern "C" void warp_maxima(const int *values, int n, int *maxima)
{
    maximum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, maxima);
}
