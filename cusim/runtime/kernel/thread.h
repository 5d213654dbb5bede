/* Passes the processor from thread to thread within a block. See scheduler.h. */
#ifndef CUSIM_KERNEL_THREAD_H
#define CUSIM_KERNEL_THREAD_H

#include "cusim/runtime/kernel/scheduler.h"

extern uint3 threadIdx;

/* Returns when no thread of the running block is ready. */
void run_ready_threads(void);

/* Returns when the running thread has been made ready again. */
void thread_wait(State state);

/* The same for a barrier, which is known by its line. Returns the block's vote. */
int thread_wait_at_barrier(State state, const char *file, int line);

/* Ends the running thread as if it had returned. */
void thread_exit(void) __attribute__((noreturn));

/* For an abandoned launch: none of its threads will run again. */
void forget_threads(void);

#endif
