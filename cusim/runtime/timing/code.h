/* Points in device code: the hooks that a trace names, and what is known about each. */
#ifndef CUSIM_TIMING_CODE_H
#define CUSIM_TIMING_CODE_H

#include "cusim/runtime/base/code_note.h"
#include "cusim/runtime/memory/region.h"
#include "cusim/runtime/timing/spots.h"

typedef struct CodePoint {
    uint32_t code; /* as in a TraceEvent */
    uint32_t
        costliest; /* the same for its block's costliest instruction, whose line it is shown at */
    unsigned flags;
    double cycles; /* of arithmetic, for the basic block that begins here */
    struct CodePoint *next_in_bucket;

    /* flow.c's nodes for this point, which hold only in the graph of that number. */
    size_t graph;
    int first_node;

    /* The rest is cleared for each launch. */
    size_t launch;
    struct {
        Region *region;          /* that it touched last */
        bool parts_lanes;        /* tally.c: a warp has diverged at the branch that follows */
        bool has_stood_alone;    /* requests.c: it once shared no request with an earlier access */
        size_t dropped_on_trust; /* requests.c: its loads that shared a request until then */
        size_t last_access;      /* requests.c: the number of the last access that it was part of */
        uintptr_t last_address;  /* of its last load or atomic */
        uintptr_t lowest, highest; /* tally.c: the addresses that it has loaded from */
        size_t widened_in;         /* tally.c: the last block to go beyond them */
        size_t batch, repeats;     /* tally.c: how often it has loaded in which batch of loads */
        size_t spots[SPOT_KINDS];  /* spots.c: its places in the launch's list, plus one */
    } now;
} CodePoint;

CodePoint *code_point(uint32_t code);
const void *code_address(uint32_t code);

/* A hook's call may lie apart, where there are no lines (driver/block_hooks.h). For an address at
 * such a call this gives one in its basic block, and any other it gives back. */
const void *within_function(const void *address);
void code_begin_launch(void);

#endif
