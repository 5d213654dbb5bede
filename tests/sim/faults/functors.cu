/* Thrust runs functors on the device. nvcc builds them whatever their marks, or only warns. */
#include "faults.h"

#include <thrust/execution_policy.h>
#include <thrust/generate.h>
#include <thrust/transform.h>

namespace
{
struct Side {
    bool calls_host;
    __host__ __device__ int operator()(int) const
    {
        if (calls_host) return rand(); // wrong-side: functor_calls_rand
#ifdef __CUDA_ARCH__
        return 2;
#else
        return 1;
#endif
    }
};

struct Unmarked {
    int operator()(int) const { return 2; }
};
} // namespace

SCENARIO(functor_calls_rand)
{
    int on_host = 0, *x = device_ints(1);
    thrust::transform(thrust::host, &on_host, &on_host + 1, &on_host, Side{false});
    thrust::transform(thrust::device, x, x + 1, x, Side{bug});
    return on_host == 1 && fetch(x) == 2;
}

SCENARIO(unmarked_functor)
{
    int on_host = 0, *x = device_ints(1);
    thrust::transform(thrust::host, &on_host, &on_host + 1, &on_host, Unmarked());
    if (bug) thrust::transform(thrust::device, x, x + 1, x, Unmarked()); // wrong-side: unmarked_functor
    return on_host == 2;
}

SCENARIO(generate_with_rand)
{
    int on_host = -1, *x = device_ints(1);
    thrust::generate(thrust::host, &on_host, &on_host + 1, rand);
    if (bug) thrust::generate(thrust::device, x, x + 1, rand); // wrong-side: generate_with_rand
    return on_host >= 0;
}
