/* Streams that need each other's results, joined by events. Both functions queue work that leaves
 * twice host_in in host_out, and return before it is done. `broken` leaves one wait out. */
#ifndef CH04_EVENTS_H
#define CH04_EVENTS_H

#include "rig.h"

/* One upload, a kernel on each half in a stream of its own, and one download. */
void fork_and_join(const Rig *rig, bool broken);

/* Chunk after chunk, through 1 to MOST_BUFFERS buffers on the device. */
enum { MOST_BUFFERS = 8 };
void pipeline(const Rig *rig, size_t chunks, size_t buffers, bool broken);

#endif
