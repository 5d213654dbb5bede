#include "cusim/runtime/memory/managed.h"

/* In bytes for each ms. A page that nobody has touched yet has only to be made. */
static const double DEVICE_FAULT_RATE = 9e6, HOST_FAULT_RATE = 4.6e6, NEW_PAGE_RATE = 14e6;
static const double PREFETCH_RATE = 49e6, FIRST_FAULT_MS = 0.05;

typedef struct {
    double made, moved; /* bytes */
} Moves;

static Moves move_pages(Region *region, size_t from, size_t to, ManagedSide side)
{
    if (!region->pages) region->pages = zeroed(region->size / MANAGED_PAGE_BYTES + 1);
    Moves moves = {0, 0};
    to = MIN(to, region->size);
    for (size_t page = from / MANAGED_PAGE_BYTES; page * MANAGED_PAGE_BYTES < to; page++) {
        if (region->pages[page] == side) continue;
        *(region->pages[page] ? &moves.moved : &moves.made) += MANAGED_PAGE_BYTES;
        region->pages[page] = side;
    }
    return moves;
}

double managed_move(Region *region, size_t from, size_t to, ManagedSide side)
{
    Moves moves = move_pages(region, from, to, side);
    double ms = moves.moved / (side == TO_DEVICE ? DEVICE_FAULT_RATE : HOST_FAULT_RATE) +
                moves.made / NEW_PAGE_RATE;
    return ms > 0 && side == TO_DEVICE ? FIRST_FAULT_MS + ms : ms;
}

double managed_prefetch(Region *region, size_t from, size_t to, ManagedSide side)
{
    return move_pages(region, from, to, side).moved / PREFETCH_RATE;
}
