/* Passes the processor from thread to thread within a block. See grid.h. */
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/timing/model.h"

uint3 threadIdx;
Thread *thread_now;

static Fiber scheduler, *fiber_now;
static size_t accesses_at_entry;
static bool abandoned;

static void run_new_threads(void);

ALWAYS_INLINE void enter(unsigned rank)
{
    thread_now = &block_now->threads[rank];
    threadIdx = thread_indices[rank];
    race_become_thread(rank);
    accesses_at_entry = checked_accesses();
}

ALWAYS_INLINE void leave(void)
{
    race_leave_thread();
    thread_now->accesses += checked_accesses() - accesses_at_entry;
}

/* Threads that have begun go first, so that few fibers are in use at once. */
ALWAYS_INLINE void switch_to_next(Fiber *from)
{
    Block *block = block_now;
    Fiber *next = &scheduler;
    if (block->ready_count > 0) {
        block->ready_count--;
        enter(block->ready[block->first_ready++ % MOST_THREADS]);
        next = thread_now->fiber;
    } else if (block->started < block_size) {
        next = fiber_take(run_new_threads);
    }
    if (next == from) return;
    fiber_now = next;
    device.stack = (uintptr_t)next->stack;
    device.stack_bytes = next->stack_bytes;
    fiber_switch(from, next);
}

ALWAYS_INLINE unsigned start_thread(Block *block)
{
    unsigned rank = block->started++;
    Thread *thread = &block->threads[rank];
    thread->fiber = fiber_now;
    thread->state = RUNNING;
    thread->accesses = thread->cycles = 0;
    device.progress++;
    enter(rank);
    return rank;
}

ALWAYS_INLINE void finish_thread(unsigned rank)
{
    leave();
    size_t *busiest = &device.op->facts.busiest_thread_accesses;
    if (thread_now->accesses > *busiest) *busiest = thread_now->accesses;
    thread_now->state = FINISHED;
    block_now->finished++;
    Warp *warp = &block_now->warps[rank / 32];
    warp->live &= ~(1U << rank % 32);
    if (warp->waiting) warp_lane_exited(rank / 32);
}

/* The life of every fiber. */
static void run_new_threads(void)
{
    for (;;) {
        do {
            unsigned rank = start_thread(block_now);
            launch_now->thread();
            finish_thread(rank);
        } while (block_now->ready_count == 0 && block_now->started < block_size);
        Fiber *self = fiber_now;
        fiber_give_back(self);
        switch_to_next(self);
    }
}

bool run_ready_threads(void)
{
    abandoned = false;
    switch_to_next(&scheduler);
    if (abandoned) fiber_reset_all(run_new_threads);
    return !abandoned;
}

void thread_wait(State state)
{
    leave();
    thread_now->state = state;
    switch_to_next(thread_now->fiber);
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
    fiber_switch(fiber_now, &scheduler);
    __builtin_unreachable();
}

void cusim_trap(void)
{
    if (running != KERNEL_CODE) __builtin_trap();
    kernel_abandon(cudaErrorLaunchFailure, "calls __trap");
}

static long long pass_cycles(uint64_t cycles)
{
    if (running != KERNEL_CODE) return (long long)(kernel_effort.longest_cycles += cycles);
    thread_now->cycles += cycles;
    kernel_effort.longest_cycles = MAX(kernel_effort.longest_cycles, thread_now->cycles);
    return (long long)(host.ms * CYCLES_PER_MS) + (long long)thread_now->cycles;
}

/* The steps grow, so that a thread which watches the clock for a long time needs few of them. */
long long cusim_cycles(void)
{
    device.progress++;
    return pass_cycles(32 + (running == KERNEL_CODE ? thread_now->cycles / 64 : 1024));
}

void cusim_sleep(unsigned ns)
{
    pass_cycles((uint64_t)(ns * 1e-6 * CYCLES_PER_MS));
}
