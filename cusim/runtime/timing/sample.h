/* Chooses which blocks of a launch to trace, so that timing it adds little to the run.
 *
 * A large grid has one block in 64 traced. A small one needs more than its share, so a program
 * earns an allowance as it runs. When that is spent, a small launch that is like the last of its
 * kernel takes over that one's counts. The choice is the same in every run. */
#ifndef CUSIM_TIMING_SAMPLE_H
#define CUSIM_TIMING_SAMPLE_H

#include "cusim/runtime/timing/counts.h"

void sample_begin(const Launch *launch, bool every_block);

/* How many blocks this one stands for, or 0 if it is not to be traced. */
double sample_weight(size_t block);

/* Fills in `sums`, if no block was traced. Returns earlier counts that are just the same, or NULL.
 */
const LaunchCounts *sample_end(const Op *op, LaunchCounts *sums, size_t traced_events);

#endif
