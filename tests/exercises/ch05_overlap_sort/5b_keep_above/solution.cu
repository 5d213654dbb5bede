/* copy_if runs the test on the device, and uses a scan to give each survivor
 * its place, so the order is kept. The test is a lambda: [=] copies limit into
 * it, and __device__ lets the GPU call it. copy_if returns the end of what it
 * wrote, and only that crosses the link. */
#include <thrust/copy.h>
#include <thrust/device_ptr.h>

extern "C" int keep_above(const int *device_values, int n, int limit, int *device_kept)
{
    thrust::device_ptr<const int> values(device_values);
    thrust::device_ptr<int> kept(device_kept);

    auto is_above = [=] __device__(int value) { return value > limit; };
    thrust::device_ptr<int> end = thrust::copy_if(values, values + n, kept, is_above);
    return (int)(end - kept);
}
