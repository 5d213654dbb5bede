/* Warp operations. A lane waits until every live lane in its mask has asked for the same thing, and
 * the last to come works out the answers for all. Only __syncwarp orders memory. */
#ifndef CUSIM_KERNEL_WARP_H
#define CUSIM_KERNEL_WARP_H

#include "cusim/runtime/kernel/scheduler.h"

void warp_lane_exited(unsigned warp);

/* Answers the lanes that wait in __activemask(). Returns whether there were any. */
bool release_active_masks(void);

void report_stuck_warp(unsigned rank) __attribute__((noreturn));

/* For a program that has failed: tells of a shuffle that gave it an undefined value, if any did. */
void warp_explain_failure(void);

#endif
