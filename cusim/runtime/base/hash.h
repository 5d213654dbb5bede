/* A hash of a block of memory, as fast as memory can be read. It is no defence against an enemy. */
#ifndef CUSIM_BASE_HASH_H
#define CUSIM_BASE_HASH_H

#include "cusim/runtime/base/base.h"

uint64_t hash_bytes(const void *start, size_t bytes);

#endif
