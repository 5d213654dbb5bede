#include "cusim/runtime/memory/shared.h"

#include "cusim/runtime/base/running.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DYNAMIC_BYTES = 227 << 10, DYNAMIC_MARGIN = 256 << 10 };

/* Its margins are one array with it, so that no other data can come to lie in them. */
__asm__(".globl cusim_dynamic_shared\n.set cusim_dynamic_shared, dynamic_space + 262144");
__attribute__((used)) _Alignas(256) char dynamic_space[MOST_DYNAMIC_BYTES + 2 * DYNAMIC_MARGIN];
_Static_assert(DYNAMIC_MARGIN == 262144, "the number above must match");

static Region *dynamic;
static LIST(Region *) in_use;

void shared_memory_begin(size_t dynamic_bytes)
{
    if (!dynamic) {
        dynamic = region_add(dynamic_space + DYNAMIC_MARGIN, 0, SHARED, "launch", NULL);
        dynamic->margin = DYNAMIC_MARGIN;
    }
    dynamic->size = dynamic_bytes;
    in_use.count = 0;
}

void shared_memory_enlist(Region *region)
{
    if (running != KERNEL_CODE) unsupported("shared memory outside a kernel");
    for (size_t i = 0; i < in_use.count; i++)
        if (in_use.items[i] == region) return;
    APPEND(in_use, region);
}

void shared_memory_save(SavedShared *saved)
{
    for (size_t i = 0; i < in_use.count; i++) {
        const Region *region = in_use.items[i];
        APPEND(*saved, memcpy(zeroed(region->size), region->start, region->size));
    }
}

void shared_memory_restore(SavedShared *saved)
{
    for (size_t i = 0; i < saved->count; i++) {
        memcpy(in_use.items[i]->start, saved->items[i], in_use.items[i]->size);
        free(saved->items[i]);
    }
    saved->count = 0;
}
