/* Memory that has never been given a value.
 *
 * Device and managed buffers keep a bit for each byte. A copy carries those bits along and is never
 * wrong in itself: only using such a byte is. On the host there are no bits, so undefined bytes are
 * filled with a poison pattern, and reading that pattern there is what gets reported. */
#ifndef CUSIM_MEMORY_DEFINED_H
#define CUSIM_MEMORY_DEFINED_H

#include "cusim/runtime/memory/region.h"

#define POISON 0xfff5a3c9U /* a NaN, both as a float and, twice over, as a double */

void defined_start(Region *region);
void defined_set(Region *region, size_t from, size_t to);

/* Call after the bytes are copied. A region is NULL for ordinary memory. */
void defined_copy(Region *to_region, char *to, const Region *from_region, const char *from,
                  size_t bytes);

/* Whether every byte of a read is undefined. Less may be only a struct's padding. */
bool is_undefined(Region *region, size_t from, size_t to);

/* A quick test that nearly every access by the host fails, and the full one for those that pass. */
ALWAYS_INLINE bool host_may_meet_poison(const char *address, size_t bytes, bool writes)
{
    return !writes && bytes >= 4 && __atomic_load_n(&host_memory.has_poison, __ATOMIC_RELAXED) &&
           *(const uint32_t *)address == POISON;
}
void defined_check_host(const char *address, size_t bytes, bool writes);

#endif
