/* Thrust calls that turn an array into an answer. Each waits for the GPU, as it must hand the host
 * a value. `function() try { ... } catch (...) { ... }` guards a shim's whole body. */
#include "reduce.h"

#include "ch05_overlap_sort/lib/thrust_glue.cuh"

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/transform_reduce.h>

using osort::exception_as_error;

/* A device_vector owns device memory, and frees it at the closing brace. */
cudaError_t sum_element_by_element(const float *values, size_t n, double *sum)
try {
    thrust::device_ptr<const float> first(values);
    thrust::device_vector<float> on_device(first, first + n);
    *sum = 0;
    for (size_t i = 0; i < n; i++) *sum += on_device[i]; /* each [i] is a cudaMemcpy */
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

cudaError_t sum_after_one_copy(const float *values, size_t n, double *sum)
try {
    thrust::device_ptr<const float> first(values);
    thrust::device_vector<float> on_device(first, first + n);
    thrust::host_vector<float> on_host = on_device;
    *sum = 0;
    for (size_t i = 0; i < n; i++) *sum += on_host[i];
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* The starting value sets the type of the sum: 0.0 adds in doubles, and 0 would add in ints. */
cudaError_t sum_on_device(const float *values, size_t n, double *sum)
try {
    *sum = thrust::reduce(thrust::device, values, values + n, 0.0);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* One function is applied to each element, and another combines the results. */
cudaError_t sum_of_squares(const float *values, size_t n, double about, double *sum)
try {
    auto square = [=] __host__ __device__(float x) { return (x - about) * (x - about); };
    *sum = thrust::transform_reduce(thrust::device, values, values + n, square, 0.0,
                                    thrust::plus<double>());
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* The variance is stable because the mean is taken away before anything is squared. */
cudaError_t summarise(const float *values, size_t n, Summary *summary)
try {
    if (n == 0) return cudaErrorInvalidValue;
    double sum = thrust::reduce(thrust::device, values, values + n, 0.0), squares = 0;
    summary->mean = sum / (double)n;
    summary->largest_at = thrust::max_element(thrust::device, values, values + n) - values;
    cudaError_t status = sum_of_squares(values, n, summary->mean, &squares);
    summary->variance = squares / (double)n;
    return status;
} catch (...) {
    return exception_as_error();
}

/* Halve an even number, or triple an odd one and add 1. How many steps does it take to reach 1? */
__global__ void count_collatz_steps(int *steps, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int count = 0;
    for (unsigned long long x = i + 1; x != 1; count++) x = x % 2 ? 3 * x + 1 : x / 2;
    steps[i] = count;
}

/* The kernel and Thrust both use the default stream, so no wait is needed between them. */
cudaError_t longest_collatz(size_t n, size_t *start)
try {
    *start = 0;
    if (n == 0) return cudaSuccess;
    thrust::device_vector<int> steps(n);
    count_collatz_steps<<<(n + 255) / 256, 256>>>(thrust::raw_pointer_cast(steps.data()), n);
    cudaError_t status = cudaGetLastError(); /* ask now: Thrust would clear it */
    if (status != cudaSuccess) return status;
    *start = 1 + (thrust::max_element(steps.begin(), steps.end()) - steps.begin());
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* WRONG on purpose: reduce also uses its function to join two partial sums, and squares one. */
cudaError_t bad_sum_of_squares(const float *values, size_t n, double *sum)
try {
    auto add_square = [] __host__ __device__(double x, double y) { return x + y * y; };
    *sum = thrust::reduce(thrust::device, values, values + n, 0.0, add_square);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* WRONG on purpose: it subtracts two huge floats, which leaves only their rounding errors. */
cudaError_t bad_variance(const float *values, size_t n, double *variance)
try {
    auto square = [] __host__ __device__(float x) { return x * x; };
    float mean = thrust::reduce(thrust::device, values, values + n, 0.0F) / (float)n;
    float squares = thrust::transform_reduce(thrust::device, values, values + n, square, 0.0F,
                                             thrust::plus<float>());
    *variance = squares / (float)n - mean * mean;
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}
