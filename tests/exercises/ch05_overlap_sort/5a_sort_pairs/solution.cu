/* thrust::device tells Thrust where the pointers point; without it, the host
 * would try to sort them. Only the stable_ form promises to keep ties in
 * order. A sort allocates scratch memory and throws if it cannot, and C has no
 * way to catch that, so the shim must. */
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

extern "C" bool sort_pairs(int *keys, int *values, int n)
{
    try {
        thrust::stable_sort_by_key(thrust::device, keys, keys + n, values);
        return true;
    } catch (...) {
        return false;
    }
}
