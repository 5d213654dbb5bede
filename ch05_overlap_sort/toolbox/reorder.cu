/* Thrust calls that turn an array into another. A counting_iterator acts as the array 0, 1, 2, ...
 * and takes no memory. */
#include "reorder.h"

#include "ch05_overlap_sort/lib/thrust_glue.cuh"

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

using osort::exception_as_error;

/* Sort, find where each value first appears, and subtract each start from the next. */
cudaError_t histogram(const int *values, size_t n, int *counts, int bins)
try {
    thrust::device_ptr<const int> first(values);
    thrust::device_vector<int> sorted(first, first + n), starts(bins + 1);
    thrust::counting_iterator<int> bin(0);
    thrust::sort(sorted.begin(), sorted.end());
    thrust::lower_bound(sorted.begin(), sorted.end(), bin, bin + bins + 1, starts.begin());
    thrust::transform(starts.begin() + 1, starts.end(), starts.begin(),
                      thrust::device_pointer_cast(counts), thrust::minus<int>());
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* totals[i] is the sum of everything before values[i]. */
cudaError_t running_totals(const int *values, size_t n, int *totals)
try {
    thrust::exclusive_scan(thrust::device, values, values + n, totals);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* A zip_iterator walks two arrays as if they were one array of pairs. */
cudaError_t keep_above(const int *values, size_t n, int limit, int *kept, int *indices,
                       size_t *count)
try {
    thrust::counting_iterator<int> index(0);
    auto in = thrust::make_zip_iterator(thrust::make_tuple(values, index));
    auto out = thrust::make_zip_iterator(thrust::make_tuple(kept, indices));
    auto is_above = [=] __host__ __device__(int value) { return value > limit; };
    *count = thrust::copy_if(thrust::device, in, in + n, values, out, is_above) - out;
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* A scan tells each element how many odd ones lie before it. From that it knows where to go. */
cudaError_t odd_then_even(const int *values, size_t n, int *out)
try {
    thrust::device_vector<int> targets(n);
    auto is_odd = [] __host__ __device__(int value) { return value % 2 != 0 ? 1 : 0; };
    thrust::transform(thrust::device, values, values + n, targets.begin(), is_odd);
    int odd_count = thrust::reduce(targets.begin(), targets.end());
    thrust::exclusive_scan(targets.begin(), targets.end(), targets.begin());

    auto target_of = [=] __host__ __device__(int odd_before, int i) {
        return values[i] % 2 != 0 ? odd_before : odd_count + (i - odd_before);
    };
    thrust::counting_iterator<int> index(0);
    thrust::transform(targets.begin(), targets.end(), index, targets.begin(), target_of);
    thrust::scatter(thrust::device, values, values + n, targets.begin(), out);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

cudaError_t sort_ints(int *values, size_t n, Arena *arena)
try {
    if (arena)
        thrust::sort(thrust::cuda::par(*arena), values, values + n);
    else
        thrust::sort(thrust::device, values, values + n);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* WRONG on purpose: an element may be overwritten before it has been read. */
cudaError_t bad_reverse(int *values, size_t n)
try {
    thrust::device_vector<int> targets(n);
    thrust::counting_iterator<int> index(0);
    auto mirror = [=] __host__ __device__(int i) { return (int)n - 1 - i; };
    thrust::transform(index, index + n, targets.begin(), mirror);
    thrust::scatter(thrust::device, values, values + n, targets.begin(), values);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}
