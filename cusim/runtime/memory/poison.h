/* Undefined bytes that the host can reach: in managed memory, or brought by a copy.
 *
 * The C library, for one, can fill such a hole unseen. So holes are filled with poison, and reading
 * one is reported only while the poison is still there. Data can look like poison by chance, most
 * easily in a single byte, so a hole is judged together with the rest of its 8-byte word. */
#ifndef CUSIM_MEMORY_POISON_H
#define CUSIM_MEMORY_POISON_H

#include "cusim/runtime/memory/region.h"

#define POISON 0xfff5a3c9U   /* a NaN, both as a float and, twice over, as a double */
enum { LONE_POISON = 0xa3 }; /* for bytes that do not make up a whole float */

void poison_managed(Region *region);

/* A bit for each byte of the word at this offset that is still a hole. */
unsigned managed_holes(const Region *region, size_t offset);

/* For a copy to the host of `bytes` that have holes in them. */
typedef struct PoisonedCopy PoisonedCopy;
PoisonedCopy *poison_copy_begin(char *start, size_t bytes, const Region *source);
void poison_hole(PoisonedCopy *copy, char *start, size_t bytes);
void poison_copy_end(PoisonedCopy *copy);

static inline uint8_t poison_for(const char *address)
{
    return (uint8_t)(POISON >> (uintptr_t)address % 4 * 8);
}

/* A small write must look too, as it may store the very value that the poison has. */
ALWAYS_INLINE bool must_look_for_poison(size_t bytes, bool writes)
{
    return !(writes && bytes >= 4) && __atomic_load_n(&host_memory.has_poison, __ATOMIC_RELAXED);
}

/* A quick test that nearly every access by the host fails, and the full one for those that pass. */
ALWAYS_INLINE bool host_may_meet_poison(const char *address, size_t bytes, bool writes)
{
    if (!must_look_for_poison(bytes, writes)) return false;
    if (bytes >= 4) return *(const uint32_t *)address == POISON;
    return (uint8_t)*address == poison_for(address) || (uint8_t)*address == LONE_POISON;
}
void defined_check_host(const char *address, size_t bytes, bool writes);

#endif
