/* The sort for a machine with no GPU. */
#ifndef CH05_NPY_HOST_SORT_H
#define CH05_NPY_HOST_SORT_H

#include "ch05_overlap_sort/npy/host/tags.h"

/* Puts each row of tags.indices, which counts up from 0, in the stable order of its codes. The
 * codes are lost, and so is `spare`, which is as large. Returns false if memory ran out. */
bool sort_on_host(Pool *pool, HostTags tags, HostTags spare, size_t rows, size_t row_length);

#endif
