/* Rungs 1 to 5. Each starts putting the sum in *job.total, and returns without waiting. */
#ifndef CH03_LADDER_H
#define CH03_LADDER_H

#include "sums.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t launch_rung_atomic(Sum job);
cudaError_t launch_rung_tree(Sum job);
cudaError_t launch_rung_syncwarp(Sum job);
cudaError_t launch_rung_shuffle(Sum job);
cudaError_t launch_rung_wide(Sum job);

/* What most of the shims come to: clears the total, and launches a kernel that adds to it. */
cudaError_t launch_sum(void (*adder)(const float *, size_t, float *), unsigned blocks, Sum job);

#ifdef __cplusplus
}
#endif
#endif
