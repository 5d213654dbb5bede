/* Why work did not overlap. Each obstacle is noted as it happens, with its line. */
#ifndef CUSIM_TIMING_EXPLAIN_H
#define CUSIM_TIMING_EXPLAIN_H

#include "cusim/runtime/streams/op.h"

typedef enum {
    PAGEABLE_COPY,
    DEFAULT_STREAM,
    ONE_STREAM,
    BLOCKING_THRUST,
    THRUST_SCRATCH,
    FREE_WAITS,
    BLOCKING_COPY,
    HOST_WAITS,
} Obstacle;

void explain_issue(const Op *op);

/* The host waits for `point` in the current call, which counts as an obstacle if work follows. */
void explain_wait(Obstacle obstacle, Point point);

/* Draws the whole program's timeline, and explains it, on standard error. */
void explain_program(void);

#endif
