/* Copies of an array with its items in another order. */
#ifndef CH05_NPY_MOVES_H
#define CH05_NPY_MOVES_H

#include "ch05_overlap_sort/lib/pool.h"

#include <stdint.h>

typedef struct {
    void *to;
    const void *from;
    size_t size, count; /* of an item; of items */
} Items;

/* In each row, to[i] = from[indices[i]], as numpy.take_along_axis does. */
void take_along_rows(Pool *pool, Items items, const int64_t *indices, size_t row_length);

/* From Fortran order, where the first index changes fastest, to C order, where the last does.
 * There are at least two dimensions, and none is empty. */
void to_c_order(Pool *pool, Items items, const size_t *shape, size_t dimensions);

#endif
