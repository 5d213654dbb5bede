/* The size of a grid, for the shims of chapter 1's experiments. */
#ifndef CH01_BLOCKS_H
#define CH01_BLOCKS_H

#include <stddef.h>

/* Rounds up, so that the last few elements get a block too. A grid may not be empty, so no
 * elements still get one block, whose threads all fail the bounds check. */
static inline unsigned blocks_for(size_t n, unsigned threads)
{
    return n == 0 ? 1 : (unsigned)((n + threads - 1) / threads);
}

#endif
