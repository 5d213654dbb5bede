/* What the chapters' code is timed against. */
#ifndef TESTS_SPEED_PEERS_H
#define TESTS_SPEED_PEERS_H

#include "ch03_sync/experiments/sums.h"

#ifdef __cplusplus
extern "C" {
#endif

/* cub::DeviceReduce::Sum, with its scratch allocated beforehand. */
size_t cub_scratch_bytes(Sum job);
cudaError_t sum_with_cub(Sum job, void *scratch, size_t scratch_bytes);

/* thrust::reduce as people call it, which brings the answer to the host. */
cudaError_t sum_with_thrust(Sum job, float *total);

/* A copy by the SMs, which can reach pinned memory with no copy engine. `bytes` is a multiple
 * of 16. */
cudaError_t copy_with_kernel(void *to, const void *from, size_t bytes);

#ifdef __cplusplus
}
#endif
#endif
