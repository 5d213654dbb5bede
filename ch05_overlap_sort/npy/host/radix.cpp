/* Thrust also has a sequential system, which needs no CUDA and sorts integers by radix. */
#include "ch05_overlap_sort/npy/host/radix.h"

#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include <new>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

bool radix_sort(uint32_t *keys, uint32_t *values, size_t count)
{
    try {
        thrust::stable_sort_by_key(thrust::host, keys, keys + count, values);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
