/* Counts what the warps of a launch do: all of them, or those of a sample of its blocks. */
#ifndef CUSIM_TIMING_COUNTS_H
#define CUSIM_TIMING_COUNTS_H

#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/streams/op.h"

/* What the compiler knows of a kernel's parameter, for the next launch. `item_bytes` and
 * `alignment` are those of the type that it points to. */
void counts_note_pointer(const void *address, size_t item_bytes, size_t alignment,
                         bool is_restrict);

/* These stand before the launch's access_begin(), and after its access_end(). */
void counts_begin(const Launch *launch);
void counts_end(Op *op);

#endif
