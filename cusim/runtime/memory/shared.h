/* Shared memory. There is one copy of each shared variable, and blocks that take turns swap it. */
#ifndef CUSIM_MEMORY_SHARED_H
#define CUSIM_MEMORY_SHARED_H

#include "cusim/runtime/memory/region.h"

/* One block's shared memory, while another block has the turn. */
typedef LIST(char *) SavedShared;

void shared_memory_begin(size_t dynamic_bytes);
void shared_memory_enlist(Region *region);
void shared_memory_save(SavedShared *saved);
void shared_memory_restore(SavedShared *saved);

#endif
