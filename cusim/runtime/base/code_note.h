/* What the driver knows about a hook in device code (driver/annotate.h). It leaves these notes in
 * the section cusim_notes, where the profiler finds them. */
#ifndef CUSIM_BASE_CODE_NOTE_H
#define CUSIM_BASE_CODE_NOTE_H

#include <stdint.h>

enum {
    ENTERS_FUNCTION = 1,
    LEAVES_FUNCTION = 2,
    READS_GRID_SIZE = 4,
    IS_PIECE =
        8, /* the compiler has split one access in the source, such as a float4's, in pieces */
};

enum { NOTE_UNITS_PER_CYCLE = 8 };

typedef struct {
    int32_t call;  /* the hook's return address, counted from this note */
    uint16_t cost; /* of the basic block's arithmetic, to one of an SM's four warp schedulers */
    uint16_t flags;
} CodeNote;

#endif
