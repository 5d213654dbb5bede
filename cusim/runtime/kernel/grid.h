/* Runs a kernel's threads. Each runs until it ends or must wait, and blocks run one after another,
 * unless one waits for another. The order is fixed, so every run is the same. No verdict depends
 * on it. */
#ifndef CUSIM_KERNEL_GRID_H
#define CUSIM_KERNEL_GRID_H

#include "cusim/runtime/checks/race.h"
#include "cusim/runtime/kernel/fiber.h"
#include "cusim/runtime/kernel/trace.h"
#include "cusim/runtime/memory/shared.h"

#include <cusim/calls.h>

enum { MOST_THREADS = 1024, SAMPLE_PERIOD = 4096 };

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

typedef enum { RUNNING, POLLING, AT_BLOCK_BARRIER, AT_GRID_BARRIER, AT_WARP_OP, FINISHED } State;

typedef struct {
    Fiber *fiber;
    State state;
    int line; /* of the barrier that it waits at */
    const char *file;
    size_t accesses, waits;
    uint64_t cycles;
} Thread;

/* A lane's part in a warp operation. The result replaces the value. */
typedef struct {
    CusimWarpOp op;
    unsigned mask, source;
    uint64_t value;
    const void *call;
} Lane;

typedef struct {
    unsigned live, waiting; /* sets of lanes */
    Lane lanes[32];
} Warp;

typedef struct {
    uint3 index;
    unsigned started, finished, polling;
    int votes, barrier_result;
    unsigned first_ready, ready_count;
    unsigned short ready[MOST_THREADS];
    unsigned capacity;
    Thread *threads;
    Warp *warps;
    BlockOrder order;
    SavedShared saved_shared;
} Block;

/* The launch that is running, and whose turn it is. */
typedef struct {
    const Launch *launch;
    unsigned block_size;
    Block *block;
    Thread *thread;
    uint3 thread_indices[MOST_THREADS]; /* threadIdx, by rank in the block */
} Scheduler;
extern Scheduler scheduler;

static inline size_t dim3_volume(dim3 size)
{
    return (size_t)size.x * size.y * size.z;
}

/* grid.c: the blocks. */
void grid_run(const Launch *launch);
size_t most_resident_blocks(const Launch *launch);

/* thread.c: the threads of one block. Running them returns when none is ready, or false if the
 * kernel has been abandoned. */
bool run_ready_threads(void);
void thread_wait(State state);
void kernel_abandon(cudaError_t error, const char *why) __attribute__((noreturn));

static inline void thread_make_ready(Block *block, unsigned rank)
{
    block->threads[rank].state = RUNNING;
    block->ready[(block->first_ready + block->ready_count++) % MOST_THREADS] = rank;
}

/* spin.c: a thread that looks at one address again and again lets the others run. `effort` is how
 * many accesses it has spent. If that goes on while nothing changes, it is a deadlock. */
void thread_polls(const void *address);
void thread_yield(size_t effort);
void wake_polling_threads(void);

/* barrier.c and warp.c. Each release says whether it could, and reports threads that never can. */
bool release_block_barrier(void);
void release_grid_barrier(Block *const *blocks, size_t count, size_t expected);
void warp_lane_exited(unsigned warp);
bool release_active_masks(void);
void report_stuck_warp(unsigned rank) __attribute__((noreturn));
void warp_explain_failure(void);

#endif
