/* Passes the processor from thread to thread within a block. See grid.h. */
#include "cusim/runtime/base/card.h"
#include "cusim/runtime/base/errors.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/kernel/grid.h"

uint3 threadIdx;

static Fiber main_fiber, *fiber_now;
static size_t accesses_at_entry;
static bool abandoned;

static void run_new_threads(void);

ALWAYS_INLINE void enter(unsigned rank)
{
    scheduler.thread = &scheduler.block->threads[rank];
    threadIdx = scheduler.thread_indices[rank];
    race_become_thread(rank);
    accesses_at_entry = checked_accesses();
    trace_enter_thread(rank);
}

ALWAYS_INLINE void leave(void)
{
    race_leave_thread();
    scheduler.thread->accesses += checked_accesses() - accesses_at_entry;
}

/* Threads that have begun go first, so that few fibers are in use at once. */
ALWAYS_INLINE void switch_to_next(Fiber *from)
{
    Block *block = scheduler.block;
    Fiber *next = &main_fiber;
    if (block->ready_count > 0) {
        block->ready_count--;
        enter(block->ready[block->first_ready++ % MOST_THREADS]);
        next = scheduler.thread->fiber;
    } else if (block->started < scheduler.block_size) {
        next = fiber_take(run_new_threads);
    }
    if (next == from) return;
    fiber_now = next;
    current.stack = (uintptr_t)next->stack;
    current.stack_bytes = next->stack_bytes;
    fiber_switch(from, next);
}

ALWAYS_INLINE unsigned start_thread(Block *block)
{
    unsigned rank = block->started++;
    Thread *thread = &block->threads[rank];
    thread->fiber = fiber_now;
    thread->state = RUNNING;
    thread->accesses = thread->waits = thread->cycles = 0;
    current.progress++;
    enter(rank);
    return rank;
}

ALWAYS_INLINE void finish_thread(unsigned rank)
{
    leave();
    trace_leave_thread(true);
    CusimOp *facts = &current.op->facts;
    const Thread *thread = scheduler.thread;
    facts->busiest_thread_accesses = MAX(facts->busiest_thread_accesses, thread->accesses);
    facts->most_thread_waits = MAX(facts->most_thread_waits, thread->waits);
    facts->working_threads += thread->accesses > 0;
    scheduler.thread->state = FINISHED;
    scheduler.block->finished++;
    Warp *warp = &scheduler.block->warps[rank / 32];
    warp->live &= ~(1U << rank % 32);
    if (warp->waiting) warp_lane_exited(rank / 32);
}

/* The life of every fiber. */
static void run_new_threads(void)
{
    for (;;) {
        do {
            unsigned rank = start_thread(scheduler.block);
            scheduler.launch->thread();
            finish_thread(rank);
        } while (scheduler.block->ready_count == 0 &&
                 scheduler.block->started < scheduler.block_size);
        Fiber *self = fiber_now;
        fiber_give_back(self);
        switch_to_next(self);
    }
}

bool run_ready_threads(void)
{
    abandoned = false;
    switch_to_next(&main_fiber);
    if (abandoned) fiber_reset_all(run_new_threads);
    return !abandoned;
}

void thread_wait(State state)
{
    leave();
    trace_leave_thread(state == AT_BLOCK_BARRIER || state == AT_GRID_BARRIER);
    scheduler.thread->state = state;
    scheduler.thread->waits += state != POLLING;
    switch_to_next(scheduler.thread->fiber);
}

void kernel_abandon(cudaError_t error, const char *why)
{
    Report *failure =
        report("api-misuse", place_here(), "%s %s, and the program never checks for the error",
               current_actor(), why);
    access_note_launch(failure);
    report_fix(failure,
               "mend the cause, and check the result of cudaDeviceSynchronize() after the launch");
    fail_kernel(error, failure);
    abandoned = true;
    fiber_switch(fiber_now, &main_fiber);
    __builtin_unreachable();
}

void cusim_trap(void)
{
    if (running != KERNEL_CODE) __builtin_trap();
    kernel_abandon(cudaErrorLaunchFailure, "calls __trap");
}

static long long pass_cycles(uint64_t cycles)
{
    if (running != KERNEL_CODE) return (long long)(current.effort.longest_cycles += cycles);
    scheduler.thread->cycles += cycles;
    current.effort.longest_cycles = MAX(current.effort.longest_cycles, scheduler.thread->cycles);
    return (long long)(host.ms * CYCLES_PER_MS) + (long long)scheduler.thread->cycles;
}

/* The steps grow, so that a thread which watches the clock for a long time needs few of them. */
long long cusim_cycles(void)
{
    current.progress++;
    return pass_cycles(32 + (running == KERNEL_CODE ? scheduler.thread->cycles / 64 : 1024));
}

void cusim_sleep(unsigned ns)
{
    pass_cycles((uint64_t)(ns * 1e-6 * CYCLES_PER_MS));
}
