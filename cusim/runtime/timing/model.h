/* The timing model. It has one engine for each direction of the link, and a GPU that is shared out
 * among kernels. It never decides whether a program is right. */
#ifndef CUSIM_TIMING_MODEL_H
#define CUSIM_TIMING_MODEL_H

#include "cusim/runtime/streams/op.h"

/* What calls cost the host, in ms. docs/profiler.md says where the constants come from. */
#define CALL_MS 0.0005
#define ISSUE_MS 0.002
#define WAKE_MS 0.003 /* from the end of the work until a waiting host goes on */
#define THRUST_SORT_ISSUE_MS 0.065
#define THRUST_ISSUE_MS 0.004

double model_allocation_ms(Space space, size_t bytes);
double model_free_ms(Space space, size_t bytes);

/* Sets the operation's start and end. */
void model_schedule(Op *op);

#endif
