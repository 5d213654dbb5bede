#include "cusim/runtime/kernel/thread.h"

#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/checks/race_report.h"
#include "cusim/runtime/kernel/trace.h"
#include "cusim/runtime/kernel/warp.h"

uint3 threadIdx;

static struct {
    Fiber scheduler; /* the host thread's own stack, where grid.c runs */
    Fiber *running;
} fibers;

static void run_new_threads(void);

/* A thread's count of accesses is the sum of the stretches between each of these and the next. */
ALWAYS_INLINE void enter(Thread *thread, unsigned rank)
{
    scheduler.thread = thread;
    threadIdx = thread->index;
    moment_set_thread(rank);
    thread->accesses -= checked_accesses();
    trace_enter_thread(rank);
}

ALWAYS_INLINE void leave(Thread *thread, State state)
{
    settle_open_store();
    thread->accesses += checked_accesses();
    thread->state = state;
    trace_leave_thread(state != POLLING && state != AT_WARP_OP);
}

/* A new thread will need as much stack as those before it did. */
static Fiber *take_fiber(void)
{
    const char *here = __builtin_frame_address(0);
    if (is_on_own_stack(here))
        scheduler.deepest_stack =
            MAX(scheduler.deepest_stack, current.stack + current.stack_bytes - (uintptr_t)here);
    return fiber_take(run_new_threads, scheduler.deepest_stack);
}

/* Threads that have begun go first, so that few fibers are in use at once. */
ALWAYS_INLINE void switch_to_next(Fiber *from)
{
    Block *block = scheduler.block;
    Fiber *next = &fibers.scheduler;
    if (block->ready_count > 0) {
        unsigned rank = block->ready[block->first_ready++ % MOST_THREADS];
        block->ready_count--;
        next = block->threads[rank].fiber;
        enter(&block->threads[rank], rank);
    } else if (block->started < scheduler.block_size) {
        next = take_fiber();
    }
    if (next == from) return;
    fibers.running = next;
    current.stack = (uintptr_t)next->stack;
    current.stack_bytes = next->stack_bytes;
    fiber_switch(from, next);
}

ALWAYS_INLINE void start_thread(Block *block)
{
    unsigned rank = block->started++;
    Thread *thread = &block->threads[rank];
    thread->fiber = fibers.running;
    thread->accesses = thread->waits = thread->cycles = thread->polls = 0;
    current.progress++;
    enter(thread, rank);
}

ALWAYS_INLINE void finish_thread(Block *block)
{
    Thread *thread = scheduler.thread;
    leave(thread, FINISHED);
    CusimOp *facts = &current.op->facts;
    if (thread->accesses > facts->busiest_thread_accesses)
        facts->busiest_thread_accesses = thread->accesses;
    if (thread->waits > facts->most_thread_waits) facts->most_thread_waits = thread->waits;
    facts->working_threads += thread->accesses > 0;
    block->finished++;
    unsigned rank = running_rank();
    Warp *warp = &block->warps[rank / 32];
    warp->live &= ~(1U << rank % 32);
    if (warp->waiting) warp_lane_exited(rank / 32);
}

/* The life of every fiber. */
static void run_new_threads(void)
{
    for (;;) {
        Block *block = scheduler.block;
        do {
            start_thread(block);
            scheduler.launch->thread();
            finish_thread(block);
        } while (block->ready_count == 0 && block->started < scheduler.block_size);
        Fiber *self = fibers.running;
        fiber_give_back(self);
        switch_to_next(self);
    }
}

void run_ready_threads(void)
{
    switch_to_next(&fibers.scheduler);
}

void thread_wait(State state)
{
    Thread *thread = scheduler.thread;
    leave(thread, state);
    thread->waits += state != POLLING;
    moment_tick(); /* it may yet synchronise, so its accesses are no witnesses (history.h) */
    switch_to_next(thread->fiber);
}

int thread_wait_at_barrier(State state, const char *file, int line)
{
    Thread *thread = scheduler.thread;
    leave(thread, state);
    thread->waits++;
    thread->file = file;
    thread->line = line;
    switch_to_next(thread->fiber);
    return scheduler.block->barrier_result;
}

void thread_exit(void)
{
    Fiber never_resumed;
    finish_thread(scheduler.block);
    fiber_restart(fibers.running, run_new_threads);
    switch_to_next(&never_resumed);
    __builtin_unreachable();
}

void forget_threads(void)
{
    fiber_restart_all(run_new_threads);
}
