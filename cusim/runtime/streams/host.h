/* How far the host has got. It counts as one actor, however many threads it has. */
#ifndef CUSIM_STREAMS_HOST_H
#define CUSIM_STREAMS_HOST_H

#include "cusim/runtime/streams/vector_clock.h"

/* A point in the work: what comes before it, and when the model says that is over. */
typedef struct {
    const VectorClock *clock;
    double ms;
} Point;

Point point_later(Point own, Point other, Order how);

extern Point host;

#endif
