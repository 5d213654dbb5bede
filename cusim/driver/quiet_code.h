/* Finds where a thread may run ahead of its block (runtime/kernel/ahead.h), on x86-64. That is in a
 * kernel's quiet code, which calls nothing and uses no memory but the thread's own. It keeps to a
 * few registers too, so that catching up need save no others. */
#ifndef CUSIM_QUIET_CODE_H
#define CUSIM_QUIET_CODE_H

#include "blocks.h"

typedef enum {
    PLAIN,
    CATCHES_UP,     /* a basic block that is not quiet, in a kernel where threads may run ahead */
    PASSES_BARRIER, /* a call for __syncthreads, with quiet code after it */
} Lead;

/* The result is indexed as the lines are. A block's is at its first line. */
Lead *find_quiet_code(CodeLines lines);

#endif
