/* The blocks that the host's own code has from malloc and new, so that an overrun of one is seen.
 * Each is made larger than was asked, by a margin in which nothing else can lie. */
#ifndef CUSIM_MEMORY_HEAP_H
#define CUSIM_MEMORY_HEAP_H

#include "cusim/runtime/base/report.h"

enum { HEAP_MARGIN = 64 };

/* `start` has room for the margin after its `size` bytes. `call` is where it was asked for. */
void heap_add(void *start, size_t size, const void *call);

/* Returns whether the block was known. Those that the libraries make for themselves are not. */
bool heap_remove(const void *start);

/* Reports a range that runs off the end of its block. `who` begins the sentence, and `place` may be
 * NULL for here. Otherwise it narrows the addresses from *from up to *to to that block, or to the
 * gap between blocks that the range starts in. */
void heap_check(const char *address, size_t bytes, const Place *place, const char *who,
                uintptr_t *from, uintptr_t *to);

#endif
