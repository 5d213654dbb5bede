/* Prints the profile of one launch: its time, its occupancy and its costliest source lines. */
#ifndef CUSIM_TIMING_SUMMARY_H
#define CUSIM_TIMING_SUMMARY_H

#include "cusim/runtime/streams/op.h"

#include <stdio.h>

/* `op` is the slowest of that many launches of its kernel, which took `total_ms` together. */
void summary_print(FILE *file, const Op *op, size_t launches, double total_ms);

#endif
