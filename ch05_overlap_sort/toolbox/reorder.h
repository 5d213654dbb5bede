/* Shims that turn an array into another. Arrays are in device memory, and single results come
 * back to the host. Counts are below 2^31. An output may not overlap an input. */
#ifndef TOOLBOX_REORDER_H
#define TOOLBOX_REORDER_H

#include "../kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Values outside 0 to bins - 1 are not counted. */
cudaError_t histogram(const int *values, size_t n, int *counts, int bins);
cudaError_t running_totals(const int *values, size_t n, int *totals);
cudaError_t keep_above(const int *values, size_t n, int limit, int *kept, int *indices,
                       size_t *count);
cudaError_t odd_then_even(const int *values, size_t n, int *out);

/* With no arena, Thrust allocates its own scratch. */
cudaError_t sort_ints(int *values, size_t n, Arena *arena);

/* WRONG on purpose. */
cudaError_t bad_reverse(int *values, size_t n);

#ifdef __cplusplus
}
#endif
#endif
