#include "cusim/runtime/api/heirs.h"

#include "cusim/runtime/base/hash.h"
#include "cusim/runtime/memory/arena.h"

#include <string.h>

enum { KEPT = 16 };
static Region *freed[KEPT]; /* the latest last */

void heirs_note_freed(Region *region)
{
    if (region->space != DEVICE || region->is_in_graph) return; /* a graph's will come back */
    memmove(freed, freed + 1, sizeof freed - sizeof(Region *));
    freed[KEPT - 1] = region;
}

/* The earliest comes first, as buffers are mostly freed in the order in which they were made. */
void heirs_note_made(Region *region)
{
    for (int i = 0; i < KEPT && region->space == DEVICE; i++) {
        if (!freed[i] || freed[i]->size != region->size) continue;
        freed[i]->heir = region;
        region->ancestor = freed[i]->ancestor ? freed[i]->ancestor : freed[i];
        freed[i] = NULL;
        return;
    }
}

Region *latest_heir(Region *region)
{
    while (region->heir) region = region->heir;
    return region;
}

static const char *pointer_in(const char *word)
{
    const char *pointer;
    memcpy(&pointer, word, sizeof pointer);
    return pointer;
}

static Region *buffer_near(const char *pointer)
{
    return is_in_arena(pointer) ? region_near(pointer) : NULL;
}

Region *region_pointed_to(const char *word)
{
    Region *region = buffer_near(pointer_in(word));
    return region && !region->freed ? region : NULL;
}

uint64_t hash_across_heirs(const char *parameters, size_t bytes)
{
    size_t whole = bytes - bytes % 8;
    uint64_t hash = hash_bytes(parameters + whole, bytes % 8);
    for (const char *word = parameters; word < parameters + whole; word += 8) {
        const Region *region = region_pointed_to(word);
        uint64_t parts[] = {hash, (uintptr_t)pointer_in(word), 0};
        if (region) {
            parts[1] -= (uintptr_t)region->start;
            parts[2] = (uintptr_t)(region->ancestor ? region->ancestor : region);
        }
        hash = hash_bytes(parts, sizeof parts);
    }
    return hash;
}

bool holds_pointers(const char *start, size_t bytes)
{
    for (size_t at = 0; at + 8 <= bytes; at += 8)
        if (buffer_near(pointer_in(start + at))) return true;
    return false;
}
