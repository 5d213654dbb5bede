/* Adds up what the warps of one block do, and how long the block would take by itself. */
#ifndef CUSIM_TIMING_TALLY_H
#define CUSIM_TIMING_TALLY_H

#include "cusim/runtime/kernel/trace.h"
#include "cusim/runtime/timing/code.h"

typedef enum {
    ISSUE_CYCLES,      /* of a warp scheduler */
    LANE_ISSUE_CYCLES, /* the same, for each active lane */
    L1_WAVEFRONTS,     /* for global memory, shared memory and shuffles */
    MISSED_SECTORS,    /* loaded from the L2 cache, as the block had not loaded them before */
    STORED_SECTORS,
    STORED_LINES,
    /* The block's critical path: from each barrier to the next, its slowest warp. */
    PATH_CYCLES,
    PATH_MISSES, /* how often that warp waits for the L2 cache, or for DRAM behind it */
    MEASURES
} Measure;

/* The L2 cache serves the atomics on any one kilobyte in turn. */
enum { ATOMIC_QUEUES = 256, ATOMIC_QUEUE_BYTES = 1024 };

typedef struct {
    CusimRequests requests[CUSIM_ACCESS_KINDS];
    double measures[MEASURES];
    double atomic_ns[ATOMIC_QUEUES];
} Tally;

/* `spots` may be NULL. */
void tally_begin_launch(size_t blocks, Spots *spots);
size_t tally_static_shared_bytes(void);

void tally_begin_block(void);
void tally_begin_warp(unsigned warp); /* from its start or a barrier, to the next one or its end */
const Tally *tally_end_block(void);

void tally_region(const Region *region);
void tally_arithmetic(CodePoint *point, unsigned lanes);
void tally_divergence(CodePoint *after); /* NULL at the start of a trace */
void tally_branch(unsigned lanes); /* one that depends on the lane, so no unrolling removes it */
void tally_warp_operation(unsigned lanes, bool moves_data);
void tally_constant_load(unsigned lanes, const uintptr_t addresses[32]);
void tally_request(const Request *request, CodePoint *point, size_t batch);
void tally_atomic(const Request *request, CodePoint *point, TraceKind kind);

/* A warp issues a batch of loads before it waits for the first, so it waits once for them all. A
 * store ends the batch, as later loads might need it. So does the end of an unrolled loop's turn.
 */
size_t tally_load_batch(CodePoint *point, bool shared, size_t unrolled_turns);
void tally_end_batch(bool shared);

#endif
