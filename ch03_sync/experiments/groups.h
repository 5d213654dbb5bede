/* Rungs 6 and 7. Each starts putting the sum in *job.total, and returns without waiting. */
#ifndef CH03_GROUPS_H
#define CH03_GROUPS_H

#include "sums.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t launch_rung_groups(Sum job);
cudaError_t launch_rung_grid(Sum job);

#ifdef __cplusplus
}
#endif
#endif
