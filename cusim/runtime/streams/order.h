/* Who must wait for whom. Races are decided from this alone, never from what ran first.
 *
 * A Clock is a set of operations: for each stream, how many of its first ones. The clock of an
 * operation holds all that must be over before it is, and the host's holds all that it has waited
 * for. Waiting for something means joining its clock to one's own. Clocks are never changed, so
 * they can be shared, and NULL is the empty one. */
#ifndef CUSIM_ORDER_H
#define CUSIM_ORDER_H

#include "cusim/runtime/base/base.h"

typedef enum {
    UNORDERED,
    IN_PRACTICE, /* only by a wait that GPUs make but CUDA does not promise */
    PROMISED,
} Order;

typedef struct Clock Clock;

/* A lane is a stream's position in every clock. Steps count from 1. */
Order clock_holds(const Clock *clock, unsigned lane, unsigned step);
const Clock *clock_with(const Clock *clock, unsigned lane, unsigned step);
const Clock *clock_join(const Clock *own, const Clock *other, Order how);
bool clock_covers(const Clock *own, const Clock *other, Order how);

#endif
