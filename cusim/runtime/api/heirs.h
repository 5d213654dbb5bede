/* A loop that frees a buffer and allocates it again gets the same address on a GPU. Here it gets a
 * new one, so that a stale pointer is caught. To tell that its launches are still the same
 * (repeat.h), a new buffer becomes the heir of one of its size that has just been freed. */
#ifndef CUSIM_API_HEIRS_H
#define CUSIM_API_HEIRS_H

#include "cusim/runtime/memory/region.h"

void heirs_note_freed(Region *region);
void heirs_note_made(Region *region);

/* The buffer that now stands for this one, which may be itself. */
Region *latest_heir(Region *region);

/* For 8 bytes of a launch's parameters: the live region that they point to, or NULL. */
Region *region_pointed_to(const char *word);

/* A hash in which a pointer counts the same as one to the same place in any of its heirs. */
uint64_t hash_across_heirs(const char *parameters, size_t bytes);

/* Whether any aligned 8 bytes of these look like a pointer to a buffer. */
bool holds_pointers(const char *start, size_t bytes);

#endif
