#include "cusim/runtime/memory/region.h"

#include <stdlib.h>
#include <string.h>

static LIST(Region *) regions;

size_t region_count(void)
{
    return regions.count;
}

Region *region_at(size_t index)
{
    return regions.items[index];
}

/* How many regions start at or before this address. */
static size_t rank_of(const void *address)
{
    size_t low = 0, high = regions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)regions.items[middle]->start <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uintptr_t outer_start(const Region *region)
{
    return (uintptr_t)region->start - region->margin;
}

static uintptr_t outer_end(const Region *region)
{
    return (uintptr_t)region->start + region->size + region->margin;
}

void region_gap(const void *address, uintptr_t *from, uintptr_t *to)
{
    size_t rank = rank_of(address);
    *from = rank > 0 ? outer_end(regions.items[rank - 1]) : 0;
    *to = rank < regions.count ? outer_start(regions.items[rank]) : UINTPTR_MAX;
}

Region *region_near(const void *address)
{
    size_t rank = rank_of(address);
    if (rank > 0 && (uintptr_t)address < outer_end(regions.items[rank - 1]))
        return regions.items[rank - 1];
    if (rank < regions.count && (uintptr_t)address >= outer_start(regions.items[rank]))
        return regions.items[rank];
    return NULL;
}

Region *region_add(const volatile void *start, size_t size, Space space, const char *name,
                   const Place *made)
{
    Region *region = zeroed(sizeof *region);
    *region =
        (Region){.start = (char *)start, .size = size, .space = space, .name = name, .made = made};
    size_t rank = rank_of(region->start);
    APPEND(regions, NULL);
    memmove(&regions.items[rank + 1], &regions.items[rank],
            (regions.count - 1 - rank) * sizeof(Region *));
    regions.items[rank] = region;
    host_memory_changed();
    return region;
}

/* The Region itself stays, because the log of operations still points to it. */
static void release_shadows(Region *region)
{
    shadow_release(&region->shadow);
    free(region->pages);
    region->pages = NULL;
    free(region->defined);
    region->defined = NULL;
    host_memory_changed();
}

void region_remove(Region *region)
{
    size_t rank = rank_of(region->start);
    memmove(&regions.items[rank - 1], &regions.items[rank],
            (regions.count - rank) * sizeof(Region *));
    regions.count--;
    release_shadows(region);
}

void region_mark_freed(Region *region, const Place *freed)
{
    region->freed = freed;
    release_shadows(region);
}
