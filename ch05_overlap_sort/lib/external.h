/* The route for rows that do not fit on the device. */
#ifndef OVERLAP_SORT_EXTERNAL_H
#define OVERLAP_SORT_EXTERNAL_H

#include "sorter.h"

int osort_external(Sorter *sorter, size_t rows, size_t row_length);

#endif
