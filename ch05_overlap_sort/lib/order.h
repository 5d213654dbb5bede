/* Finds the order of a batch's keys. These queue their work on the sorter's work stream. */
#ifndef OVERLAP_SORT_ORDER_H
#define OVERLAP_SORT_ORDER_H

#include "sorter.h"

/* Leaves the order in sorter->tags.indices. */
int osort_order(Sorter *sorter, const void *keys, size_t count, size_t row_length);

/* A long row of `count` keys is sorted in parts as they arrive. This gives part `i`, which is empty
 * when there are no more. */
Range osort_part(size_t count, size_t i);
size_t osort_longest_part(size_t count);

/* Call it for each part in turn. It leaves sorter->tags as two sorted segments: the last part, and
 * all that comes before it. */
int osort_order_part(Sorter *sorter, const void *keys, size_t count, Range part);

#endif
