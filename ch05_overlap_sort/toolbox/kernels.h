/* The toolbox's shims. Arrays are in device memory, and single results come back to the host.
 * An output may not overlap an input. Counts are below 2^31. */
#ifndef TOOLBOX_KERNELS_H
#define TOOLBOX_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* reduce.cu: from an array to an answer. */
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

/* reorder.cu: from an array to another. Values outside 0 to bins - 1 are not counted. */
cudaError_t histogram(const int *values, size_t n, int *counts, int bins);
cudaError_t running_totals(const int *values, size_t n, int *totals);
cudaError_t keep_above(const int *values, size_t n, int limit, int *kept, int *places,
                       size_t *count);
cudaError_t odd_then_even(const int *values, size_t n, int *out);

/* With no scratch, Thrust allocates its own. Too little gives cudaErrorMemoryAllocation. */
cudaError_t sort_ints(int *values, size_t n, void *scratch, size_t scratch_bytes);

/* simulate.cu: particles on the line from 0 to 1. Those that have left it are dropped from *n. */
typedef struct {
    float x, v;
    int id;
} Particle;

#define TIME_STEP (1.0F / 64) /* a power of two, so that the CPU and the GPU round alike */
#define REACH 0.01F           /* neighbours closer than this collide, if they are approaching */

cudaError_t particle_step(Particle *particles, size_t *n);

/* simulate.cu: moves each x[i] towards the square root of a[i], which must be from 1 to 4. */
cudaError_t descend(float *x, const float *a, size_t n, int steps);

/* simulate.cu: y = 2 * x + y, twice over. Both wait until it is done. */
cudaError_t axpy_with_thrust(const float *x, float *y, size_t n);
cudaError_t axpy_with_kernel(const float *x, float *y, size_t n);

/* WRONG on purpose. */
cudaError_t bad_sum_of_squares(const float *values, size_t n, double *sum);
cudaError_t bad_variance(const float *values, size_t n, double *variance);
cudaError_t bad_reverse(int *values, size_t n);
cudaError_t bad_collide(Particle *particles, size_t n);

#ifdef __cplusplus
}
#endif
#endif
