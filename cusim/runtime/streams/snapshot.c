#include "cusim/runtime/streams/snapshot.h"

#include "cusim/runtime/base/hash.h"
#include "cusim/runtime/memory/defined.h"
#include "cusim/runtime/streams/footprint.h"

#include <stdlib.h>
#include <string.h>

static void note_versions(Snapshot *snapshot)
{
    snapshot->version = snapshot->use.region->shadow.version;
    snapshot->times_spoilt = snapshot->use.region->shadow.times_spoilt;
}

static bool has_same_version(const Snapshot *snapshot)
{
    const Region *region = snapshot->use.region;
    bool is_kept_from_host =
        !host_may_touch(region) || (region->space == MANAGED && snapshot->is_in_use);
    return is_kept_from_host && region->shadow.version == snapshot->version;
}

static bool has_same_defined_bits(const Snapshot *snapshot)
{
    return has_same_version(snapshot) &&
           snapshot->use.region->shadow.times_spoilt == snapshot->times_spoilt;
}

Snapshot snapshot_of(const Use *use)
{
    Snapshot snapshot = {.use = use_keep(use)};
    note_versions(&snapshot);
    return snapshot;
}

void snapshot_drop(Snapshot *snapshot)
{
    use_drop(&snapshot->use);
    free(snapshot->copy);
}

bool snapshot_has_region(const Snapshot *snapshot)
{
    const Region *region = snapshot->use.region;
    return !region->freed && region_near(region->start) == region;
}

void snapshot_move(Snapshot *snapshot, Region *region)
{
    if (region == snapshot->use.region) return;
    snapshot->use.region = region;
    snapshot->version = UINT64_MAX;
}

static uint64_t hash_of_values(const Use *use)
{
    return hash_bytes(use->region->start + use->from, use->to - use->from);
}

static uint64_t hash_of_defined(const Use *use)
{
    const uint64_t *bits = use->region->defined;
    return bits ? hash_bytes(bits + use->from / 64,
                             (words_for(use->to) - use->from / 64) * sizeof *bits)
                : 0;
}

void snapshot_take_hash(Snapshot *snapshot)
{
    snapshot->has_hash = true;
    snapshot->hash = hash_of_values(&snapshot->use);
    snapshot->hash_of_defined = hash_of_defined(&snapshot->use);
    note_versions(snapshot);
}

bool snapshot_is_current(Snapshot *snapshot)
{
    if (has_same_defined_bits(snapshot)) return true;
    if (!snapshot->has_hash || snapshot->hash_of_defined != hash_of_defined(&snapshot->use) ||
        (!has_same_version(snapshot) && snapshot->hash != hash_of_values(&snapshot->use)))
        return false;
    note_versions(snapshot);
    return true;
}

void snapshot_take_copy(Snapshot *snapshot)
{
    const Use *use = &snapshot->use;
    if (!(snapshot->copy = malloc(use->to - use->from))) return;
    prefer_huge_pages(snapshot->copy, use->to - use->from);
    memcpy(snapshot->copy, use->region->start + use->from, use->to - use->from);
}

bool snapshot_can_restore(const Snapshot *snapshot)
{
    return snapshot->copy || has_same_version(snapshot);
}

/* The version stays if the bytes are right already, so that other snapshots stay current. */
static void restore_range(Snapshot *snapshot, size_t from, size_t to)
{
    Region *region = snapshot->use.region;
    const char *copy = snapshot->copy + (from - snapshot->use.from);
    if (memcmp(region->start + from, copy, to - from) == 0) return;
    memcpy(region->start + from, copy, to - from);
    region->shadow.version++;
}

void snapshot_restore(Snapshot *snapshot)
{
    if (has_same_defined_bits(snapshot)) return;
    const Use *use = &snapshot->use;
    Region *region = use->region;
    bool has_values = has_same_version(snapshot), has_holes = use_has_undefined_bytes(use);
    for (size_t from = use->from, to; from < use->to; from = use_meets(use, NULL, to, use->to)) {
        to = use_next_gap(use, from);
        if (!has_values) restore_range(snapshot, from, to);
        if (has_holes) defined_set(region, from, to);
    }
    region->shadow.times_spoilt += has_holes;
    note_versions(snapshot);
}
