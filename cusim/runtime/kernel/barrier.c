/* __syncthreads and grid.sync(). A barrier is released once no thread of its block can run, and it
 * is then that threads waiting in different places are found. */
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/kernel/grid.h"

#include <string.h>

static void require_kernel(void)
{
    if (running == KERNEL_CODE) return;
    Report *misuse = report("api-misuse", place_here(), "a barrier is used outside a kernel");
    report_fix(misuse, "use it only in a __global__ function, or in what one calls");
    report_error(misuse);
}

int cusim_block_barrier(int vote, const char *file, int line)
{
    require_kernel();
    scheduler.thread->file = file;
    scheduler.thread->line = line;
    scheduler.block->votes += vote != 0;
    thread_wait(AT_BLOCK_BARRIER);
    return scheduler.block->barrier_result;
}

void cusim_grid_barrier(const char *file, int line)
{
    require_kernel();
    if (!scheduler.launch->cooperative) {
        Report *misuse =
            report("api-misuse", place_of_line(file, line),
                   "%s syncs the grid, but the launch was not cooperative", current_actor());
        access_note_launch(misuse);
        report_fix(misuse, "launch the kernel with cudaLaunchCooperativeKernel");
        report_error(misuse);
    }
    scheduler.thread->file = file;
    scheduler.thread->line = line;
    thread_wait(AT_GRID_BARRIER);
}

static bool same_barrier(const Thread *a, const Thread *b)
{
    return a->state == b->state && a->line == b->line &&
           (a->file == b->file || strcmp(a->file, b->file) == 0);
}

static const char *name_of(const Block *block, const Thread *thread)
{
    return describe_thread(block->order.number, thread - block->threads);
}

/* `other` waits elsewhere or has returned. NULL stands for a whole block that has. */
static Report *divergence(const Block *block, const Thread *waiter, const Block *other_block,
                          const Thread *other)
{
    bool waits = other && other->state != FINISHED;
    Report *split = report("barrier-divergence", place_of_line(waiter->file, waiter->line),
                           "%s waits at this barrier, but %s %s", name_of(block, waiter),
                           other ? name_of(other_block, other) : "another block",
                           waits ? "waits at another" : "has returned without reaching it");
    if (waits)
        report_note(split, place_of_line(other->file, other->line), "%s waits here",
                    name_of(other_block, other));
    access_note_launch(split);
    report_fix(split, "let every thread reach the same barrier: keep it out of branches and loops "
                      "that depend on the thread, and guard the work instead");
    return split;
}

/* GPUs do not wait for threads that have returned, but the CUDA guide calls that undefined. */
static void warn_of_returned_thread(const Thread *waiter)
{
    static Thread warned;
    if (warned.file && same_barrier(&warned, waiter)) return;
    warned = *waiter;
    const Thread *returned = scheduler.block->threads;
    while (returned->state != FINISHED) returned++;
    report_warning(divergence(scheduler.block, waiter, scheduler.block, returned));
}

static const Thread *first_waiter(const Block *block)
{
    const Thread *thread = block->threads;
    while (thread->state == FINISHED) thread++;
    return thread;
}

static void release(Block *block)
{
    for (unsigned rank = 0; rank < scheduler.block_size; rank++)
        if (block->threads[rank].state != FINISHED) thread_make_ready(block, rank);
    current.op->facts.barriers += block->ready_count;
    current.progress++;
}

bool release_block_barrier(void)
{
    Block *block = scheduler.block;
    for (unsigned warp = 0; warp * 32 < scheduler.block_size; warp++)
        if (block->warps[warp].waiting)
            report_stuck_warp(warp * 32 + __builtin_ctz(block->warps[warp].waiting));

    const Thread *first = first_waiter(block);
    for (const Thread *thread = first; thread < block->threads + scheduler.block_size; thread++)
        if (thread->state != FINISHED && !same_barrier(first, thread))
            report_error(divergence(block, first, block, thread));
    if (first->state == AT_GRID_BARRIER) return false;

    if (block->finished > 0) warn_of_returned_thread(first);
    block->barrier_result = block->votes;
    block->votes = 0;
    race_block_barrier();
    release(block);
    return true;
}

void release_grid_barrier(Block *const *blocks, size_t count, size_t expected)
{
    const Thread *first = first_waiter(blocks[0]);
    if (count < expected) report_error(divergence(blocks[0], first, NULL, NULL));
    for (size_t i = 0; i < count; i++) {
        scheduler.block = blocks[i];
        const Thread *waiter = first_waiter(scheduler.block);
        if (!same_barrier(first, waiter))
            report_error(divergence(blocks[0], first, scheduler.block, waiter));
        if (scheduler.block->finished > 0) warn_of_returned_thread(waiter);
    }
    for (size_t i = 0; i < count; i++) release(blocks[i]);
    race_order_all();
}
