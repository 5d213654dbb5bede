/* Filter an array with Thrust.
 *
 * Copy the values that are above limit to the front of kept, in their order, and return how many
 * there are. Both arrays are on the device, and kept has room for n. The result is right
 * already, but each values[i] here is a whole cudaMemcpy. Let one Thrust algorithm do it all on
 * the device.
 *
 * To check it: make grade EX=5b_keep_above */
#include <thrust/copy.h>
#include <thrust/device_ptr.h>

extern "C" int keep_above(const int *device_values, int n, int limit, int *device_kept)
{
    thrust::device_ptr<const int> values(device_values);
    thrust::device_ptr<int> kept(device_kept);

    /* TODO: no loop on the host */
    int count = 0;
    for (int i = 0; i < n; i++) {
        int value = values[i];
        if (value > limit) kept[count++] = value;
    }
    return count;
}
