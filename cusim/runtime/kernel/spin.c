/* Threads that wait in a loop for another to change a flag. See grid.h. */
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/kernel/grid.h"

/* This much effort with nothing changed is a second or so, and is taken to be for ever. */
enum { DEADLOCK_EFFORT = 200 * 1000 * 1000, POLL_EFFORT = 50 };

static size_t idle_effort, idle_rounds, progress_seen;

void thread_polls(const void *address)
{
    enum { REMEMBERED = 4 };
    static const void *polled[REMEMBERED];
    static const Thread *poller;
    static size_t count;

    if (poller != scheduler.thread) count = 0;
    poller = scheduler.thread;
    for (size_t i = 0; i < MIN(count, REMEMBERED); i++) {
        if (polled[i] != address) continue;
        thread_yield(POLL_EFFORT);
        return;
    }
    polled[count++ % REMEMBERED] = address;
}

static void report_deadlock(void)
{
    Report *stuck =
        report("deadlock", place_here(),
               "%s waits here for a change that no running thread will make", current_actor());
    access_note_launch(stuck);
    report_fix(stuck,
               "wait only for a thread that can run meanwhile: not one held at a barrier, in a "
               "block that does not fit on the GPU yet, in a later launch, or on the host");
    report_error(stuck);
}

void thread_yield(size_t effort)
{
    if (current.progress != progress_seen) idle_effort = idle_rounds = 0;
    progress_seen = current.progress;
    idle_effort += effort;
    /* Each resident block must have had a turn, and room must have been given to any that fit. */
    if (idle_effort > DEADLOCK_EFFORT && idle_rounds > 2 * most_resident_blocks(scheduler.launch))
        report_deadlock();
    scheduler.block->polling++;
    thread_wait(POLLING);
}

void wake_polling_threads(void)
{
    idle_rounds++;
    for (unsigned rank = 0; scheduler.block->polling > 0; rank++) {
        if (scheduler.block->threads[rank].state != POLLING) continue;
        scheduler.block->polling--;
        thread_make_ready(scheduler.block, rank);
    }
}
