/* Call Thrust from C.
 *
 * Sort the n pairs (keys[i], values[i]) by key, smallest first, in place. Pairs with equal keys
 * must keep their order. Both arrays are on the device, but Thrust cannot tell that from a plain
 * pointer. Return true if all went well: no C++ exception may reach the C code that calls this.
 *
 * To check it: make grade EX=5a_sort_pairs */
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

extern "C" bool sort_pairs(int *keys, int *values, int n)
{
    /* TODO: sort on the device, keep ties in order, and catch what Thrust throws */
    thrust::sort_by_key(keys, keys + n, values);
    return true;
}
