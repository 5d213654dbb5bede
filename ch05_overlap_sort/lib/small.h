/* The route for a small sort: a lone batch of at most tuning.small_bytes. */
#ifndef OVERLAP_SORT_SMALL_H
#define OVERLAP_SORT_SMALL_H

#include "sorter.h"

int osort_small(Sorter *sorter, size_t count, size_t row_length);

#endif
