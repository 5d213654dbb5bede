/* The sorter's device memory: one allocation that only grows, laid out afresh for each sort. */
#ifndef OVERLAP_SORT_WORKSPACE_H
#define OVERLAP_SORT_WORKSPACE_H

#include "sorter.h"

/* Lowers *pairs to what a batch can hold, and lays out `sets` sets of buffers for that many. Fails
 * with LIMIT_TOO_SMALL or cudaErrorMemoryAllocation if not even `least` pairs fit. */
int osort_reserve(Sorter *sorter, size_t *pairs, size_t least, int sets);

#endif
