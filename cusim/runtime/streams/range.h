/* The ranges that a program names with NVTX. Work takes the name of the range that it is issued in.
 */
#ifndef CUSIM_STREAMS_RANGE_H
#define CUSIM_STREAMS_RANGE_H

#include "cusim/runtime/streams/op.h"

typedef struct {
    const char *name;
    double start_ms, end_ms; /* on the host */
    size_t first_op, end_op; /* the work that was issued meanwhile */
    bool is_open;
} Range;

size_t range_count(void);
Range range_at(size_t index); /* one that is still open ends now */

/* The innermost range that this thread has pushed, or NULL. */
const char *range_name_now(void);

#endif
