/* How a kernel's threads take turns on one processor.
 *
 * Each thread runs until it ends or must wait. Blocks run one after another, unless one waits for
 * another. The order is fixed, so every run of a program is the same. grid.c gives blocks their
 * turns, and thread.c the threads of one block. This file has what they share. */
#ifndef CUSIM_KERNEL_SCHEDULER_H
#define CUSIM_KERNEL_SCHEDULER_H

#include "cusim/runtime/checks/site.h"
#include "cusim/runtime/checks/turns.h"
#include "cusim/runtime/kernel/fiber.h"
#include "cusim/runtime/memory/shared.h"

#include <cusim/calls.h>

typedef struct {
    const char *name; /* NULL when it comes through cudaLaunchKernel */
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    bool cooperative;
    const Place *place;
    void (*thread)(void);
    const void *parameters;
    size_t parameter_bytes;
} Launch;

/* Where a thread last stopped. */
typedef enum { POLLING, AT_BLOCK_BARRIER, AT_GRID_BARRIER, AT_WARP_OP, FINISHED } State;

typedef struct {
    Fiber *fiber;
    State state;
    int line; /* of the barrier that it waits at */
    const char *file;
    uint3 index;
    unsigned polls; /* volatile reads and idle atomics since its last volatile store (spin.h) */
    size_t accesses, waits;
    uint64_t cycles;
} Thread;

/* The addresses that a thread has polled last. */
enum { RECENT_POLLS = 4 };
typedef struct {
    const void *address;
    Site *site;
} Poll;

/* What one lane asks for in a warp operation. The result replaces the value. */
typedef struct {
    CusimWarpOp op;
    unsigned mask, source;
    uint64_t value;
    const void *call;
} WarpRequest;

typedef struct {
    unsigned live, waiting; /* sets of lanes */
    WarpRequest requests[32];
} Warp;

typedef struct {
    size_t number;
    unsigned started, finished, polling; /* counts of threads */
    bool gives_way;                      /* to the other blocks, as soon as it can */
    int votes, barrier_result;
    unsigned first_ready, ready_count;
    unsigned short ready[MOST_THREADS]; /* a queue of ranks */
    dim3 size;                          /* that the next three arrays were made for */
    Thread *threads;
    Poll (*polls)[RECENT_POLLS];
    Warp *warps;
    BlockChecks checks;
    SavedShared saved_shared;
} Block;

/* The launch that is running, and whose turn it is. */
typedef struct {
    const Launch *launch;
    unsigned block_size;
    size_t finished_blocks;
    size_t deepest_stack; /* in bytes, of a thread as it waited */
    Block *block;
    Thread *thread;
} Scheduler;
extern Scheduler scheduler;

static inline size_t dim3_volume(dim3 size)
{
    return (size_t)size.x * size.y * size.z;
}

static inline unsigned running_rank(void)
{
    return record_thread(moment.me);
}

static inline void thread_make_ready(Block *block, unsigned rank)
{
    block->ready[(block->first_ready + block->ready_count++) % MOST_THREADS] = rank;
}

/* How many blocks of a launch the card holds at once. */
size_t most_resident_blocks(const Launch *launch);

#endif
