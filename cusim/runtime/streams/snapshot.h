/* The bytes that a launch read, or wrote, as they were then. A later launch can ask whether they
 * still are, or have them put back (api/repeat.h).
 *
 * A region's version answers at once if no operation has written to it since. Otherwise, or if the
 * host may have, it takes a hash of what was read, or a copy of what was written. */
#ifndef CUSIM_STREAMS_SNAPSHOT_H
#define CUSIM_STREAMS_SNAPSHOT_H

#include "cusim/runtime/streams/op.h"

typedef struct {
    Use use;
    uint64_t version, times_spoilt; /* of the region, when it was last known to hold these bytes */
    bool is_in_use; /* by a launch, ever since: so the host cannot have written without a race */
    bool has_hash;
    uint64_t hash, hash_of_defined;
    char *copy;
} Snapshot;

/* It has neither hash nor copy at first. */
Snapshot snapshot_of(const Use *use);
void snapshot_drop(Snapshot *snapshot);
bool snapshot_has_region(const Snapshot *snapshot);

/* From now on it is about the same bytes of another region, which may hold anything. */
void snapshot_move(Snapshot *snapshot, Region *region);

void snapshot_take_hash(Snapshot *snapshot);
bool snapshot_is_current(Snapshot *snapshot);

/* Where memory is short, there will be no copy. */
void snapshot_take_copy(Snapshot *snapshot);
bool snapshot_can_restore(const Snapshot *snapshot);
void snapshot_restore(Snapshot *snapshot);

#endif
