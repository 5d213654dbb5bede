/* The timing model. It has one engine for each direction of the link, and a GPU that is shared out
 * among kernels. It never decides whether a program is right. */
#ifndef CUSIM_MODEL_H
#define CUSIM_MODEL_H

#include "cusim/runtime/streams/stream.h"

/* What calls cost the host, in ms. docs/simulator.md says where the constants come from. */
#define CALL_MS 0.0005
#define ISSUE_MS 0.002
#define WAKE_MS 0.003 /* from the end of the work until a waiting host goes on */
#define THRUST_SORT_ISSUE_MS 0.065
#define THRUST_ISSUE_MS 0.004
#define CYCLES_PER_MS 1.98e6

double model_allocation_ms(Space space, size_t bytes);
double model_free_ms(Space space, size_t bytes);

/* The host's own code costs time by the access. These are this thread's, not yet on the clock. */
extern __thread size_t host_accesses, host_bulk_bytes;
void model_catch_up(void);
size_t model_host_accesses(void);

enum { ATOMIC_LINES = 256 };

/* What a kernel did that its CusimOp does not tell. */
typedef struct {
    size_t accesses; /* to global memory */
    size_t atomics_by_line[ATOMIC_LINES];
    uint64_t longest_cycles; /* that a thread spent watching the clock or asleep */
} KernelEffort;
extern KernelEffort kernel_effort;

/* Sets the operation's start and end. */
void model_schedule(Op *op);

#endif
