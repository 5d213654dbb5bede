#include "cusim/runtime/kernel/barrier.h"

#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/kernel/abandon.h"
#include "cusim/runtime/kernel/thread.h"
#include "cusim/runtime/kernel/warp.h"

#include <string.h>

static __attribute__((noreturn)) void report_outside_kernel(void)
{
    Report *misuse = report("api-misuse", place_here(), "a barrier is used outside a kernel");
    report_fix(misuse, "use it only in a __global__ function, or in what one calls");
    report_error(misuse);
}

int cusim_block_barrier(int vote, const char *file, int line)
{
    if (running != KERNEL_CODE) report_outside_kernel();
    if (vote) scheduler.block->votes++;
    return thread_wait_at_barrier(AT_BLOCK_BARRIER, file, line);
}

void cusim_grid_barrier(const char *file, int line)
{
    if (running != KERNEL_CODE) report_outside_kernel();
    if (!scheduler.launch->cooperative) {
        Report *misuse =
            report("api-misuse", place_of_line(file, line),
                   "%s syncs the grid, but the launch was not cooperative", current_actor());
        report_fix(misuse, "launch the kernel with cudaLaunchCooperativeKernel");
        kernel_fault(misuse, cudaErrorLaunchFailure);
    }
    thread_wait_at_barrier(AT_GRID_BARRIER, file, line);
}

static bool same_barrier(const Thread *a, const Thread *b)
{
    return a->state == b->state && a->line == b->line &&
           (a->file == b->file || strcmp(a->file, b->file) == 0);
}

static const char *name_of(const Block *block, const Thread *thread)
{
    return describe_thread(block->number, thread - block->threads);
}

/* `other` waits elsewhere. NULL stands for a whole block that has returned. */
static void report_divergence(const Block *block, const Thread *waiter, const Block *other_block,
                              const Thread *other)
{
    Report *split = report("barrier-divergence", place_of_line(waiter->file, waiter->line),
                           "%s waits at this barrier, but %s %s", name_of(block, waiter),
                           other ? name_of(other_block, other) : "another block",
                           other ? "waits at another" : "has returned without reaching it");
    if (other)
        report_note(split, place_of_line(other->file, other->line), "%s waits here",
                    name_of(other_block, other));
    report_fix(split, "let every thread reach the same barrier: keep it out of branches and loops "
                      "that depend on the thread, and guard the work instead");
    kernel_fault(split, cudaErrorLaunchFailure);
}

static const Thread *first_waiter(const Block *block)
{
    const Thread *thread = block->threads;
    while (thread->state == FINISHED) thread++;
    return thread;
}

/* Makes the block's threads ready, which must all wait where `first` does. */
static void release(Block *block, const Block *first_block, const Thread *first)
{
    const Thread barrier = *first;
    unsigned size = scheduler.block_size, count = 0;
    for (unsigned rank = 0; rank < size; rank++) {
        const Thread *thread = &block->threads[rank];
        if (thread->state == FINISHED) continue;
        if (!same_barrier(&barrier, thread)) report_divergence(first_block, first, block, thread);
        block->ready[count++] = rank;
    }
    block->first_ready = 0;
    block->ready_count = count;
    current.op->facts.barriers += count;
    current.progress++;
}

bool release_block_barrier(void)
{
    Block *block = scheduler.block;
    for (unsigned warp = 0; warp * 32 < scheduler.block_size; warp++)
        if (block->warps[warp].waiting)
            report_stuck_warp(warp * 32 + __builtin_ctz(block->warps[warp].waiting));

    const Thread *first = first_waiter(block);
    if (first->state == AT_GRID_BARRIER) return false;
    release(block, block, first);
    block->barrier_result = block->votes;
    block->votes = 0;
    turns_sync_block();
    return true;
}

void release_grid_barrier(Block *const *blocks, size_t count, size_t total)
{
    const Thread *first = first_waiter(blocks[0]);
    if (count < total) report_divergence(blocks[0], first, NULL, NULL);
    for (size_t i = 0; i < count; i++) release(blocks[i], blocks[0], first);
    race_order_all();
}
