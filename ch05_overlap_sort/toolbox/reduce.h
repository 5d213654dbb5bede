/* Shims that turn an array into an answer. Arrays are in device memory, and single results come
 * back to the host. Counts are below 2^31. */
#ifndef TOOLBOX_REDUCE_H
#define TOOLBOX_REDUCE_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t sum_element_by_element(const float *values, size_t n, double *sum);
cudaError_t sum_after_one_copy(const float *values, size_t n, double *sum);
cudaError_t sum_on_device(const float *values, size_t n, double *sum);
cudaError_t sum_of_squares(const float *values, size_t n, double about, double *sum);

typedef struct {
    double mean, variance;
    size_t largest_at; /* the first, if several tie */
} Summary;

cudaError_t summarise(const float *values, size_t n, Summary *summary); /* refuses n = 0 */

/* The first of the numbers 1 to n to need the most Collatz steps, or 0 if n is 0. */
cudaError_t longest_collatz(size_t n, size_t *start);

/* WRONG on purpose. */
cudaError_t bad_sum_of_squares(const float *values, size_t n, double *sum);
cudaError_t bad_variance(const float *values, size_t n, double *variance);

#ifdef __cplusplus
}
#endif
#endif
