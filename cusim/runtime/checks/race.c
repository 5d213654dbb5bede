/* The records of each cell, and the report when two of them race. See race.h. */
#include "cusim/runtime/checks/race.h"

#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/suspect.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Region *region;
    size_t offset;
    Record mine, other;
    Plane my_plane, other_plane;
} Conflict;

static struct {
    Conflict conflict;
    size_t bytes;
    char before[256];
} open_store;

static const char *verb(Plane plane)
{
    return plane == WRITES ? "writes" : plane < UPDATES ? "reads" : "atomically updates";
}

static const char *cure(const Conflict *conflict)
{
    Record mine = conflict->mine, other = conflict->other;
    bool same_block = race_block_of(mine) == race_block_of(other);
    if (running == THRUST_CODE)
        return "elements are handled in no set order: write the results to a separate array";
    if (conflict->my_plane == WRITES && conflict->other_plane == WRITES)
        return "give each thread its own element, or combine the values with an atomic such as "
               "atomicAdd";
    if (!same_block)
        return "blocks run in no set order: use an atomic, a separate output array, a second "
               "launch or grid.sync()";
    if (record_thread(mine) / 32 == record_thread(other) / 32)
        return "put __syncthreads() between the two (or __syncwarp(), if only one warp takes "
               "part), or use an atomic if all update one value";
    return "put __syncthreads() between the two, or use an atomic if all update one value";
}

static void report_race(const Conflict *conflict, const Place *place)
{
    const Region *region = conflict->region;
    suspect_explained_by_race(region);
    const char *other = actor_of(conflict->other);
    Report *race_report =
        report(region->space == SHARED ? "shared-race" : "global-race", place,
               "%s %s byte %zu of %s, which %s %s, and nothing orders them",
               actor_of(conflict->mine), verb(conflict->my_plane), conflict->offset,
               region_describe(region), other, verb(conflict->other_plane));
    report_note(race_report, place_of_call(site_of(conflict->other)->call), "%s %s it here", other,
                verb(conflict->other_plane));
    region_note(race_report, region);
    access_note_launch(race_report);
    report_fix(race_report, "%s", cure(conflict));
    report_error(race_report);
}

void race_close_store(void)
{
    const Conflict *conflict = &open_store.conflict;
    race.has_open_store = false;
    if (memcmp(conflict->region->start + conflict->offset, open_store.before, open_store.bytes) !=
        0)
        report_race(conflict, running == THRUST_CODE
                                  ? place_here()
                                  : place_of_call(site_of(conflict->mine)->call));
}

/* A cell is as wide as the narrowest access that its region has seen. */
static void fit_cells(Region *region, size_t offset, size_t bytes)
{
    size_t old = region->cell_bytes, either = offset | bytes | (old ? old : 16);
    region->cell_bytes = either & -either;
    if (region->cell_bytes == old) return;
    region->record_bytes = MAX(region->record_bytes, region->size);
    size_t cells = region->record_bytes / region->cell_bytes + 1;
    for (int plane = 0; old > 0 && plane < PLANES; plane++) {
        Record *wide = region->records[plane];
        if (!wide) continue;
        region->records[plane] = zeroed(cells * sizeof(Record));
        for (size_t cell = 0; cell < cells; cell++) {
            Record record = wide[cell * region->cell_bytes / old];
            if (record >= race.floor) region->records[plane][cell] = record;
        }
        free(wide);
    }
}

static Record record_at(const Region *region, int plane, size_t cell)
{
    return region->records[plane] ? region->records[plane][cell] : 0;
}

static Record *plane_of(Region *region, int plane)
{
    size_t cells = region->record_bytes / region->cell_bytes + 1;
    if (!region->records[plane]) region->records[plane] = zeroed(cells * sizeof(Record));
    return region->records[plane];
}

/* The first of a pair gives way only to an access that it is ordered before. */
static void remember(Region *region, int plane, size_t cell, Record mine)
{
    if (plane != WRITES &&
        !plainly_ordered(record_at(region, plane, cell), region->space == SHARED))
        plane++;
    plane_of(region, plane)[cell] = mine;
}

void race_add_first_read(Region *region, size_t offset, size_t bytes, Record read)
{
    fit_cells(region, offset, bytes);
    for (size_t at = offset; at < offset + bytes; at += region->cell_bytes)
        plane_of(region, READS)[at / region->cell_bytes] = read;
}

/* Reads agree with reads, atomics with atomics, and atomics with reads that expect them. */
static bool may_conflict(Plane plane, Record mine, int other_plane, Record other)
{
    if (plane == WRITES || other_plane == WRITES) return true;
    if ((plane == READS) == (other_plane < UPDATES)) return false;
    return !site_of(plane == READS ? mine : other)->expects_updates;
}

static void found(Conflict conflict, size_t offset, size_t bytes)
{
    if (conflict.my_plane != WRITES || conflict.other_plane != WRITES ||
        bytes > sizeof open_store.before)
        report_race(&conflict, place_here());
    if (race.has_open_store) return;
    race.has_open_store = true;
    open_store.conflict = conflict;
    open_store.bytes = offset + bytes - conflict.offset;
    memcpy(open_store.before, conflict.region->start + conflict.offset, open_store.bytes);
}

bool race_check(Region *region, size_t offset, size_t bytes, Plane plane, unsigned site)
{
    if (plane != READS) race_leave_thread();
    fit_cells(region, offset, bytes);
    bool shared = region->space == SHARED, written = false;
    Record mine = race.me | site;
    int shift = __builtin_ctzll(region->cell_bytes);

    for (size_t cell = offset >> shift; cell < (offset + bytes) >> shift; cell++) {
        for (int other_plane = 0; other_plane < PLANES; other_plane++) {
            Record other = record_at(region, other_plane, cell);
            if (other_plane == WRITES || other_plane >= UPDATES)
                written |= other >= race.block->start;
            if (other < race_floor(shared)) continue;
            if (!may_conflict(plane, mine, other_plane, other)) {
                if (other_plane >= UPDATES) race_acquire(other);
            } else if (!race_is_ordered(other)) {
                found((Conflict){region, cell << shift, mine, other, plane, other_plane}, offset,
                      bytes);
            }
        }
        remember(region, plane, cell, mine);
    }
    return written;
}

void race_forgive_peek(const Region *region, size_t offset)
{
    for (int plane = READS; region->cell_bytes && plane < UPDATES; plane++) {
        Record read = record_at(region, plane, offset / region->cell_bytes);
        if (read >= race.turn && record_thread(read) == record_thread(race.me))
            site_of(read)->expects_updates = true;
    }
}
