/* The usual shared array is a tile: it is only read and written, an element at a time, and between
 * two barriers an element is mostly written once, or read. The first such use needs only two
 * records looked at. So an access that has found a tile keeps what that takes at hand. */
#ifndef CUSIM_CHECKS_TILE_H
#define CUSIM_CHECKS_TILE_H

#include "cusim/runtime/checks/site.h"

typedef struct Tile {
    uintptr_t start;
    size_t end; /* 0 if it is closed */
    Record *writes, *reads;
    Site *site;
    size_t site_number;
    struct Tile *next;
} Tile;

extern Tile *open_tiles;

/* For a site whose array is a tile. */
ALWAYS_INLINE void tile_open(Tile *tile, Site *site)
{
    if (tile->end == 0) {
        tile->next = open_tiles;
        open_tiles = tile;
    }
    tile->start = site->start;
    tile->end = site->quick_end;
    tile->writes = site->history->records[WRITES];
    tile->reads = site->history->records[READS];
    tile->site = site;
    tile->site_number = site - sites;
}

/* For when another block is to run, or a history changes its form. */
static inline void tiles_close(void)
{
    for (; open_tiles; open_tiles = open_tiles->next) open_tiles->end = 0;
}

#endif
