/* Counts what the warps of a launch do: all of them, or those of a sample of its blocks.
 *
 * A traced block's warps are replayed (replay.h), their accesses become requests (requests.h), and
 * those are costed (traffic.h) and added up (tally.h). kernel_time.h makes a time of the sums. */
#ifndef CUSIM_TIMING_COUNTS_H
#define CUSIM_TIMING_COUNTS_H

#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/streams/op.h"
#include "cusim/runtime/timing/kernel_time.h"
#include "cusim/runtime/timing/tally.h"

typedef struct LaunchCounts {
    void (*kernel)(void);
    CusimCounts told;          /* what cusim_counts() returns */
    double measures[MEASURES]; /* summed over the blocks */
    double squares[MEASURES];  /* the same, of their squares */
    double most[MEASURES];     /* in any one block */
    bool is_cooperative;
    double turns;        /* of the blocks: one each, and one more after each grid.sync() */
    double atomic_ns;    /* of the longest queue */
    double sleep_cycles; /* the most that a thread spent asleep or watching the clock */
    Spots spots;         /* empty unless they may be printed */
    KernelTime time;
} LaunchCounts;

/* What the compiler knows of a kernel's parameter, for the next launch. `item_bytes` and
 * `alignment` are those of the type that it points to. */
void counts_note_pointer(const void *address, size_t item_bytes, size_t alignment,
                         bool is_restrict);

/* These stand before the launch's access_begin(), and after its access_end(). */
void counts_begin(const Launch *launch);
void counts_end(Op *op);

/* Whether the next launch will count every warp. */
bool counts_are_exact(void);

#endif
