/* Another way: a functor, and the algorithm that leaves things out. */
#include <thrust/execution_policy.h>
#include <thrust/remove.h>

struct AtMost {
    int limit;
    __host__ __device__ bool operator()(int value) const { return value <= limit; }
};

extern "C" int keep_above(const int *values, int n, int limit, int *kept)
{
    return (int)(thrust::remove_copy_if(thrust::device, values, values + n, kept, AtMost{limit}) -
                 kept);
}
