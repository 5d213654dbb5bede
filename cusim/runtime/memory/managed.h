/* Where the pages of managed memory are, and how long they take to move. A page moves to whichever
 * side touches it. This only affects the modelled time. */
#ifndef CUSIM_MEMORY_MANAGED_H
#define CUSIM_MEMORY_MANAGED_H

#include "cusim/runtime/memory/region.h"

enum { MANAGED_PAGE_BYTES = 64 << 10 };

typedef enum { TO_HOST = 1, TO_DEVICE } ManagedSide;

/* Each moves the pages that hold these offsets, and returns the time that it takes, in ms. Moving
 * on demand is several times slower, as each page stops its user with a page fault. */
double managed_move(Region *region, size_t from, size_t to, ManagedSide side);
double managed_prefetch(Region *region, size_t from, size_t to, ManagedSide side);

#endif
