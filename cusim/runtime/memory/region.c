#include "cusim/runtime/memory/region.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t ARENA_BYTES = (size_t)1 << 38, LEAST_MARGIN = 64 << 10;

static char *arena, *arena_next;
static LIST(Region *) regions;
HostMemory host_memory = {.version = 1};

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
    free(region->defined);
    region->defined = NULL;
    for (int i = 0; i < 2; i++) free(region->touched[i].bits), region->touched[i].bits = NULL;
    for (int i = 0; i < 5; i++) free(region->records[i]), region->records[i] = NULL;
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

/* Finds `bytes` of the arena that hold no live buffer. When it wraps round, it forgets the freed
 * ones that it passes. */
static char *claim(size_t bytes)
{
    for (int laps = 0; laps < 2;) {
        if (bytes > (size_t)(arena + ARENA_BYTES - arena_next)) {
            arena_next = arena;
            laps++;
            continue;
        }
        uintptr_t from, to;
        region_gap(arena_next, &from, &to);
        if (to >= (uintptr_t)arena_next + bytes) return (arena_next += bytes) - bytes;
        Region *next = regions.items[rank_of(arena_next)];
        if (next->freed)
            region_remove(next);
        else
            arena_next = next->start + next->size + next->margin;
    }
    return NULL;
}

static bool map(void *start, size_t bytes, int access)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (start ? MAP_FIXED : 0);
    void *mapped = mmap(start, bytes, access, flags, -1, 0);
    if (!start && mapped != MAP_FAILED) arena = arena_next = mapped;
    return mapped != MAP_FAILED;
}

bool region_in_arena(const void *address)
{
    const char *start = __atomic_load_n(&arena, __ATOMIC_RELAXED);
    return start && (uintptr_t)address - (uintptr_t)start < ARENA_BYTES;
}

Region *region_allocate(size_t size, Space space, const char *name, const Place *made)
{
    if (!arena && !map(NULL, ARENA_BYTES, PROT_NONE)) out_of_memory();
    if (size > ARENA_BYTES / 8) return NULL;
    size_t page = (size_t)getpagesize(), margin = LEAST_MARGIN + size;
    char *slot = claim(size + 2 * margin + page);
    if (!slot) return NULL;
    char *start = slot + margin + -((uintptr_t)slot + margin) % page;
    if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0) return NULL;
    if (space != PINNED) prefer_huge_pages(start, size);

    Region *region = region_add(start, size, space, name, made);
    region->margin = margin;
    return region;
}

void region_free(Region *region, const Place *freed)
{
    region->freed = freed;
    map(region->start, region->size, PROT_NONE);
    release_shadows(region);
}
