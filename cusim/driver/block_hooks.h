/* The instructions that annotate.h puts into a basic block. */
#ifndef CUSIM_BLOCK_HOOKS_H
#define CUSIM_BLOCK_HOOKS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    bool traces;      /* it tells the runtime where a traced thread is */
    bool catches_up;  /* it stops a thread that has run ahead (quiet_code.h) */
    bool keeps_flags; /* the processor's, which are still needed */

    /* A branch costs least when it is not taken, so the call lies outside the function. That is
     * for kernels in which no debugger will step. */
    bool lies_apart;
} BlockHook;

void write_block_hook(BlockHook hook, FILE *output);

/* In place of a call for __syncthreads that a thread may run past. */
void write_barrier_pass(FILE *output);

/* For a call that is the program's own, in place of one of those. It follows the call. */
void write_end_of_call(FILE *output);

/* The note (runtime/base/code_note.h) for the latest of those three. `costliest` is the number of a
 * line that gets write_end_of_line(), or 0. */
void write_note(FILE *output, double cycles, size_t costliest, int flags);
void write_end_of_line(FILE *output, size_t number);

#endif
