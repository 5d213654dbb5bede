/* Kernels in the corners of CUDA's rules, which the simulator must run as a GPU does. Each takes
 * managed memory, and returns when it is done. */
#ifndef TESTS_SIM_KERNELS_CORNERS_H
#define TESTS_SIM_KERNELS_CORNERS_H

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds values[0] atomically to values[1], and to a shared 0 that then goes to values[2]. */
cudaError_t add_atomically(float *values);

/* Each of 32 lanes gives ten times the number of parts, plus its own part's number. Lanes are split
 * by `lane >= split` for the first 32 results, and by `lane % 3` for the next. */
cudaError_t partition(unsigned *results, unsigned split);

/* To unsigned char, short and int in turn. */
cudaError_t cast(const float *values, int *results);

/* The last block to finish adds up the blocks' sums. Threads past the end return before a barrier.
 * `scratch` has room for a sum for each 64 values, after a counter that starts and ends as 0. */
cudaError_t sum_in_one_launch(const unsigned *values, unsigned count, unsigned *scratch,
                              unsigned *total);

#ifdef __cplusplus
}
#endif
#endif
