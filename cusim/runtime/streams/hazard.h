/* Races between streams, and between the host and work in flight. Two uses of a byte race if one
 * writes it and neither is ordered before the other. */
#ifndef CUSIM_STREAMS_HAZARD_H
#define CUSIM_STREAMS_HAZARD_H

#include "cusim/runtime/streams/op.h"

/* Checks a new operation against those in flight, and then counts it among them. */
void hazard_check_op(Op *op);

typedef struct {
    const char *address;
    size_t bytes;
    bool writes;
    bool synchronises; /* atomic or volatile: the host may be polling a flag in a buffer */
    const char *who;
} HostAccess;

/* Checks the host's access to a region or, where that is NULL, to ordinary memory. It narrows the
 * range of addresses from *from up to *to to a part where any such access is just as safe. */
void hazard_check_host(Region *region, HostAccess access, uintptr_t *from, uintptr_t *to);

/* The region is going: nothing can race on it any more. */
void hazard_forget(Region *region);

#endif
