/* Shares a loop out among a pool's threads. */
#ifndef CH05_NPY_SHARE_H
#define CH05_NPY_SHARE_H

#include "ch05_overlap_sort/lib/pool.h"

/* Calls work(argument, range) for ranges of up to `step` that together cover 0 to `count`. */
void share_out(Pool *pool, void (*work)(void *argument, Range range), void *argument, size_t count,
               size_t step);

enum { ITEMS_PER_TASK = 1 << 16 };

#endif
