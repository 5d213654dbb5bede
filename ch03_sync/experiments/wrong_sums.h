/* Sums that are wrong on purpose. job.n must be from 1 to THREADS * THREADS. */
#ifndef CH03_WRONG_SUMS_H
#define CH03_WRONG_SUMS_H

#include "sums.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t launch_no_barrier(Sum job);
cudaError_t launch_divergent_barrier(Sum job);
cudaError_t launch_lockstep(Sum job);
cudaError_t launch_grid_barrier(Sum job);
cudaError_t launch_volatile(Sum job);

#ifdef __cplusplus
}
#endif
#endif
