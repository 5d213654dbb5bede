/* The route for one row of so few keys that the host sorts them before a GPU could answer. */
#ifndef OVERLAP_SORT_TINY_H
#define OVERLAP_SORT_TINY_H

#include "sorter.h"

int osort_tiny(const Job *job, size_t count);

#endif
