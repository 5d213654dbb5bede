/* Writes the unrolled copy of a loop that host_checks.h describes. */
#ifndef CUSIM_UNROLL_H
#define CUSIM_UNROLL_H

#include "cusim/runtime/base/host_work.h"
#include "loop_steps.h"

#include <stdio.h>

typedef struct {
    CodeLines lines;
    const HostWork *counts; /* what the original adds to the counts at each line */
    LoopPath path;
    int steps[LONGEST_PATH];
} Loop;

/* The copy stands just before the path's first line. It leaves by jumping to ORIGINAL_LINE for a
 * hook on the path, or for the line that follows a jump on it. */
#define ORIGINAL_LINE ".Lcusim_line_%zu"
void write_unrolled(const Loop *loop, FILE *out);

#endif
