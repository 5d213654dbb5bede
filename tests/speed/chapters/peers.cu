#include "tests/speed/chapters/peers.h"

#include "ch05_overlap_sort/lib/thrust_glue.cuh"

#include <cub/device/device_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

size_t cub_scratch_bytes(Sum job)
{
    size_t bytes = 0;
    cub::DeviceReduce::Sum(NULL, bytes, job.values, job.total, (int)job.n);
    return bytes;
}

cudaError_t sum_with_cub(Sum job, void *scratch, size_t scratch_bytes)
{
    return cub::DeviceReduce::Sum(scratch, scratch_bytes, job.values, job.total, (int)job.n);
}

cudaError_t sum_with_thrust(Sum job, float *total)
try {
    *total = thrust::reduce(thrust::device, job.values, job.values + job.n, 0.0F);
    return cudaSuccess;
} catch (...) {
    return osort::exception_as_error();
}

__global__ void copy_sixteens(uint4 *to, const uint4 *from, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) to[i] = from[i];
}

cudaError_t copy_with_kernel(void *to, const void *from, size_t bytes)
{
    size_t count = bytes / sizeof(uint4);
    copy_sixteens<<<(count + 255) / 256, 256>>>((uint4 *)to, (const uint4 *)from, count);
    return cudaGetLastError();
}
