/* Memory that has never been given a value.
 *
 * Device and managed buffers keep a bit for each byte. A copy carries those bits along and is never
 * wrong in itself: only using such a byte is. Where the host can reach such bytes they are also
 * filled with poison (poison.h), as not every write of the host's is seen. */
#ifndef CUSIM_MEMORY_DEFINED_H
#define CUSIM_MEMORY_DEFINED_H

#include "cusim/runtime/memory/poison.h"

void defined_start(Region *region);
void defined_set(Region *region, size_t from, size_t to);

/* Call after the bytes are copied. A region is NULL for ordinary memory. */
void defined_copy(Region *to_region, char *to, const Region *from_region, const char *from,
                  size_t bytes);

/* Whether every byte of a read is undefined. Less may be only a struct's padding. */
bool is_undefined(Region *region, size_t from, size_t to);

#endif
