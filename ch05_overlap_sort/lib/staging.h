/* Carries ordinary memory over the link through a ring of pinned slots, because a copy engine can
 * reach only pinned memory. While the engine works on one slot, the pool fills or empties another.
 *
 * A download's last pieces stay in their slots until those are needed again, or until
 * osort_staging_flush, so that one transfer runs into the next without a pause. */
#ifndef OVERLAP_SORT_STAGING_H
#define OVERLAP_SORT_STAGING_H

#include "host_copy.h"

#include <cuda_runtime_api.h>

enum { SLOTS = 8 };

typedef struct {
    char *memory;
    Stretch piece;      /* the part of `memory` in use */
    cudaEvent_t copied; /* the GPU has finished with the piece */
    char *owed_to;      /* where the piece must still go, or NULL */
} Slot;

typedef struct {
    Pool *pool;
    HostCopy copy; /* what the pool is doing, or did last */
    bool bypass_cache;
    Slot slots[SLOTS];
    size_t slot_bytes;
    unsigned oldest;
} Staging;

/* `staging` starts zeroed, and may be destroyed after a failure. */
int osort_staging_create(Staging *staging, Pool *pool, size_t slot_bytes);
void osort_staging_destroy(Staging *staging);

/* Returns once the stretches, `bytes` in all, have been read. `stream` does the rest. */
int osort_staging_upload(Staging *staging, char *device, const Stretch *from, size_t bytes,
                         cudaStream_t stream);
int osort_staging_download(Staging *staging, char *to, const char *device, size_t bytes,
                           cudaStream_t stream);

/* Completes every download. */
int osort_staging_flush(Staging *staging);

/* Gives up on every download: after an error, no later sort may write to this one's arrays. */
void osort_staging_forget(Staging *staging);

#endif
