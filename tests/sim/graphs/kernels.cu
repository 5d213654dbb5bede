#include "kernels.h"

#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

static __global__ void step(int *values, int term)
{
    values[threadIdx.x] = 2 * values[threadIdx.x] + term;
}

cudaError_t launch_step(int *values, int term, cudaStream_t stream)
{
    step<<<1, ITEMS, 0, stream>>>(values, term);
    return cudaGetLastError();
}

void *step_kernel(void)
{
    return (void *)step;
}

struct Arena {
    typedef char value_type;
    char *memory;
    char *allocate(size_t) const { return memory; }
    void deallocate(char *, size_t) const {}
};

cudaError_t sort_and_sum(int *values, char *scratch, cudaStream_t stream)
{
    Arena arena = {scratch};
    thrust::sort(thrust::cuda::par_nosync(arena).on(stream), values, values + ITEMS);
    thrust::inclusive_scan(thrust::cuda::par_nosync(arena).on(stream), values, values + ITEMS,
                           values);
    return cudaGetLastError();
}
