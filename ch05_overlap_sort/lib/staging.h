/* Carries ordinary memory over the link. A copy engine can reach only pinned memory, so the data
 * goes through a pinned buffer, a chunk at a time, and each chunk is copied twice:
 *
 *     up      array  --threads-->  buffer  --copy engine-->  device
 *     down    device --copy engine-->  buffer  --threads-->  array
 *
 * Several chunks are under way in each direction, so the threads and both engines work at once.
 * Nothing here waits. The caller starts chunks when there is room, and keeps calling
 * osort_staging_advance, which starts a chunk's second copy when its first has ended. */
#ifndef OVERLAP_SORT_STAGING_H
#define OVERLAP_SORT_STAGING_H

#include "host_copy.h"

#include <cuda_runtime_api.h>

enum { CHUNKS = 8 }; /* under way in one direction */

typedef struct {
    char *pinned; /* its stretch of the buffer */
    size_t bytes;
    char *to;            /* where its second copy goes */
    HostCopy host_copy;  /* the threads' copy */
    Stretch source;      /* of host_copy, on the way down */
    cudaEvent_t crossed; /* follows the engine's copy */
} Chunk;

/* One direction. Chunks are numbered from 0, and number n is kept in chunks[n % CHUNKS]. */
typedef struct {
    cudaStream_t stream;
    char *buffer;
    size_t next_free; /* offset in the buffer */
    Chunk chunks[CHUNKS];
    size_t first_copies, second_copies; /* how many have been started */
    bool bypass_cache;
} Ring;

typedef struct {
    Pool *pool;
    size_t chunk_bytes; /* the most */
    char *memory;       /* both buffers, or NULL while staging is closed */
    Ring up, down;
} Staging;

/* `staging` starts zeroed but for its pool, which is open, and its streams. After a failure it is
 * closed. Closing it when closed does nothing. */
int osort_staging_open(Staging *staging, size_t chunk_bytes);
void osort_staging_close(Staging *staging);

bool osort_room_to_upload(Staging *staging);
bool osort_room_to_download(Staging *staging);

/* These start one chunk. An upload reads `bytes` bytes from `skip` bytes into the stretches. */
void osort_start_upload(Staging *staging, char *device, const Stretch *from, size_t skip,
                        size_t bytes);
int osort_start_download(Staging *staging, char *to, const char *device, size_t bytes);

int osort_staging_advance(Staging *staging);

/* Whether every chunk has at least begun its second copy. */
static inline bool ring_is_drained(const Ring *ring)
{
    return ring->second_copies == ring->first_copies;
}

/* Waits for the threads' copies, and drops any chunk whose second copy has not begun. */
void osort_staging_stop(Staging *staging);

#endif
