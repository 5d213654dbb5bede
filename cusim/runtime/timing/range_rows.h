/* Draws the NVTX ranges under the timeline: a row for each name, which covers its work on the host
 * and all that was issued in it. */
#ifndef CUSIM_TIMING_RANGE_ROWS_H
#define CUSIM_TIMING_RANGE_ROWS_H

#include <stdio.h>

void draw_ranges(FILE *out);

#endif
