/* Checks a whole array at once, for an operation whose own accesses are not watched. */
#ifndef CUSIM_API_ITEMS_H
#define CUSIM_API_ITEMS_H

#include "cusim/runtime/base/base.h"

void check_items(const char *start, size_t count, size_t item_bytes, bool writes);

#endif
