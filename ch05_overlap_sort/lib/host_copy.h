/* memcpy by many threads. One core copies about 10 GB/s, and a PCIe 5 link carries 50. */
#ifndef OVERLAP_SORT_HOST_COPY_H
#define OVERLAP_SORT_HOST_COPY_H

#include "pool.h"

typedef struct {
    const char *data;
    size_t bytes;
} Stretch;

/* `bytes` bytes, starting `skip` bytes into stretches that are read as if joined end to end. */
typedef struct {
    char *to;
    const Stretch *from;
    size_t skip, bytes;
    bool bypass_cache; /* suits data that no core is about to read */

    size_t task_bytes; /* these two are set when the copy starts */
    Tasks tasks;
} HostCopy;

/* `copy` must stay as it is until its tasks are done. */
void osort_start_copy(Pool *pool, HostCopy *copy);

#endif
