/* A barrier matters only to what a thread does with memory. In a tree reduction most threads go
 * from one barrier to the next with nothing to do, and switching to each would take most of the
 * time. So a thread runs ahead of its block for as long as it only works with its own variables.
 * Before it does anything else, it waits for the block to catch up (driver/quiet_code.h).
 *
 * To all the checks, it has waited at each of those barriers in turn. */
#ifndef CUSIM_KERNEL_AHEAD_H
#define CUSIM_KERNEL_AHEAD_H

#include "cusim/runtime/kernel/scheduler.h"
#include "cusim/runtime/kernel/trace.h"

/* For the running thread's next barrier, if it is ahead. Otherwise it is `no_stop`, which no
 * barrier matches. The program's own code moves it on past one that does (driver/block_hooks.h). */
extern Stop *cusim_next_stop, no_stop;

/* Decides whether the running block's threads may run ahead in this turn. */
void ahead_begin_turn(void);

/* Notes the last barrier that the running thread has gone past, and returns its number. */
ALWAYS_INLINE size_t ahead_stop(const Thread *thread, bool has_ended)
{
    Stop *last = cusim_next_stop - 1;
    (has_ended ? last->ended : last->waiting)[thread->rank / 32] |= thread->lane_bit;
    cusim_next_stop = &no_stop;
    cusim_mode = PLAIN_MODE;
    return last->number;
}

/* For when a block's barrier opens. Those that were waiting there must be in its ready queue. */
void ahead_release(Block *block);

/* For a block that is made afresh. */
void ahead_forget(Block *block);

#endif
