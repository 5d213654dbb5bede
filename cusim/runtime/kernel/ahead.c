#include "cusim/runtime/kernel/ahead.h"

#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/kernel/barrier.h"
#include "cusim/runtime/kernel/thread.h"

#include <string.h>

/* Catching up costs more than plain waiting, so a kernel whose threads are never idle gives up. */
enum { MOST_LOSS = 4096 };

Stop no_stop, *cusim_next_stop = &no_stop;

void ahead_begin_turn(void)
{
    cusim_next_stop = &no_stop;
    scheduler.runs_ahead =
        !block_is_traced && takes_short_cuts() && scheduler.switches_saved > -MOST_LOSS;
}

static void go_past(Stop *stop)
{
    cusim_next_stop = stop + 1;
    cusim_mode = AHEAD_MODE;
}

/* The first thread to come says which barrier this is. One that disagrees must wait there, so that
 * the usual checks find it. */
static __attribute__((noinline)) void come_to_new_barrier(const char *file, int line)
{
    Block *block = scheduler.block;
    Stop *stop = cusim_mode == AHEAD_MODE ? cusim_next_stop : block->first_stop;
    const Barrier barrier = {file, line, false};
    Barrier *expected = stop == block->first_stop ? &block->barrier : &stop->barrier;
    if (stop < block->stops + MOST_STOPS && (!expected->file || same_barrier(expected, &barrier))) {
        *expected = stop->barrier = barrier;
        stop->number = block->barriers_passed + (stop - block->first_stop) + 1;
        go_past(stop);
        return;
    }
    if (cusim_mode == AHEAD_MODE) thread_wait_ahead();
    cusim_sync_threads(file, line);
}

/* The driver calls this in place of cusim_sync_threads() where the code that follows is quiet. */
void cusim_pass_barrier(const char *file, int line)
{
    Stop *first = scheduler.block->first_stop;
    if (!scheduler.runs_ahead)
        cusim_sync_threads(file, line);
    else if (LIKELY(cusim_mode == PLAIN_MODE && first->barrier.file == file &&
                    first->barrier.line == line))
        go_past(first);
    else
        come_to_new_barrier(file, line);
}

/* Threads go on in the order of their ranks, wherever they stopped. Returns how many do. */
static long wake_threads(Block *block, Stop *stop)
{
    for (const Thread *thread; (thread = queue_take(&block->ready));)
        stop->waiting[thread->rank / 32] |= thread->lane_bit;
    long woken = 0;
    for (unsigned warp = 0; warp * 32 < scheduler.block_size; warp++) {
        EACH_BIT(lane, stop->waiting[warp])
        {
            queue_add(&block->ready, &block->threads[warp * 32 + lane]);
            woken++;
        }
        if (stop->ended[warp]) block->finished += __builtin_popcount(stop->ended[warp]);
        block->warps[warp].live &= ~stop->ended[warp];
        stop->waiting[warp] = stop->ended[warp] = 0;
    }
    block->ran_to_end += stop->ran_to_end;
    stop->ran_to_end = 0;
    return woken;
}

void ahead_release(Block *block)
{
    Stop *stop = block->first_stop;
    long present = scheduler.block_size - block->finished;
    if (stop->barrier.file) scheduler.switches_saved += present - 2 * wake_threads(block, stop);
    stop->barrier = (Barrier){0};
    block->barrier = stop[1].barrier;
    block->first_stop = block->barrier.file ? stop + 1 : block->stops;
}

void ahead_forget(Block *block)
{
    memset(block->stops, 0, sizeof block->stops);
    block->first_stop = block->stops;
}
