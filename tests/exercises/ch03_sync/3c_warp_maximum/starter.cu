/* Pass values between the threads of a warp.
 *
 * maxima[w] is to be the largest of values[32 * w] to values[32 * w + 31], or of as many as
 * there are. Both arrays are on the device. The 32 threads of a warp can read each other's
 * variables with a shuffle. Use no shared memory and no atomics, and let each thread read only
 * its own element.
 *
 * To check it: make grade EX=3c_warp_maximum */
#include <limits.h>

enum { THREADS = 256, WARP = 32 };

__global__ void maximum_kernel(const int *values, int n, int *maxima)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int best = i < n ? values[i] : INT_MIN;

    /* TODO: bring the largest `best` of the warp to its first thread */

    if (i < n && i % WARP == 0) maxima[i / WARP] = best;
}

extern "C" void warp_maxima(const int *values, int n, int *maxima)
{
    maximum_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(values, n, maxima);
}
