/* Another way: pointers whose type says that they are on the device. */
#include <thrust/device_ptr.h>
#include <thrust/sort.h>

extern "C" bool sort_pairs(int *keys, int *values, int n)
{
    thrust::device_ptr<int> k(keys), v(values);
    try {
        thrust::stable_sort_by_key(k, k + n, v, [] __device__(int a, int b) { return a < b; });
    } catch (const std::exception &) {
        return false;
    }
    return true;
}
