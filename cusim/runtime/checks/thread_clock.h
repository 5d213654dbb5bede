/* Vector clocks for the threads of a launch: a time for each key, where a key stands for a thread,
 * say, and every time starts as 0.
 *
 * A lock that a million threads take hands on a clock of a million entries, a million times. So a
 * clock is a tree, and clocks share the branches that they have in common. NULL is an empty clock.
 */
#ifndef CUSIM_CHECKS_THREAD_CLOCK_H
#define CUSIM_CHECKS_THREAD_CLOCK_H

#include "cusim/runtime/checks/record.h"

typedef struct ThreadClock ThreadClock;

Time thread_clock_get(const ThreadClock *clock, uint64_t key);

/* These change `*clock`, and no other clock. The first two only ever raise times. */
void thread_clock_raise(ThreadClock **clock, uint64_t key, Time time);
void thread_clock_join(ThreadClock **clock, ThreadClock *other);
void thread_clock_copy(ThreadClock **clock, ThreadClock *other);
void thread_clock_clear(ThreadClock **clock);

#endif
