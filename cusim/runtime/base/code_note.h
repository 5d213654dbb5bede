/* What the driver knows about a hook in device code (driver/annotate.h). It leaves these notes in
 * the section cusim_notes, where the profiler finds them. */
#ifndef CUSIM_BASE_CODE_NOTE_H
#define CUSIM_BASE_CODE_NOTE_H

#include <stdint.h>

enum {
    ENTERS_FUNCTION = 1,
    LEAVES_FUNCTION = 2,
    READS_GRID_SIZE = 4,
    FILLS_ARRAY = 8, /* so in a loop, one turn need not wait for the result of the last */
    IS_PIECE = 16,   /* of what was one access in the source, such as a float4's */
};

enum { NOTE_UNITS_PER_CYCLE = 8 };

typedef struct {
    /* These two are addresses, counted from their own. */
    int32_t call;      /* the hook's return address */
    int32_t costliest; /* the end of the basic block's costliest instruction, or of its hook */
    uint16_t cost;     /* of the basic block's arithmetic, to one of an SM's four warp schedulers */
    uint16_t flags;
} CodeNote;

#endif
