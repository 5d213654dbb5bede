/* Stream capture: work that is given to a stream goes into a graph, and nothing runs. Another
 * stream joins the capture by waiting for an event that was recorded in it. A call that cannot be
 * part of a graph fails, and spoils the capture. */
#ifndef CUSIM_API_CAPTURE_H
#define CUSIM_API_CAPTURE_H

#include "cusim/runtime/api/graph.h"

/* A stream's part in a capture. */
typedef struct Capturing {
    struct Capture *capture;
    NodeNumbers last; /* the nodes that its next one comes after */
} Capturing;

void capture_add(Stream *stream, Work work);

/* For recording an event, and for waiting for one. `recorded` is NULL if no capture recorded it. */
Capturing *capture_snapshot(const Stream *stream);
cudaError_t capture_wait(Stream *stream, const Capturing *recorded);

/* Each of these fails if a capture forbids it: giving a stream work; waiting for a stream, or with
 * NULL for all; waiting for an event; and calls such as cudaMalloc, that a graph could not repeat.
 */
cudaError_t capture_check_use(const Stream *stream);
cudaError_t capture_check_wait(const Stream *stream);
cudaError_t capture_check_event(const Capturing *recorded);
cudaError_t capture_check_unsafe(void);

#endif
