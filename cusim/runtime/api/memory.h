/* Stream-ordered memory, for the calls that put it into a graph node by node. */
#ifndef CUSIM_API_MEMORY_H
#define CUSIM_API_MEMORY_H

#include "cusim/runtime/streams/op.h"

/* `stream` is NULL for a node, whose work is caught (work.h). */
cudaError_t submit_allocation(Stream *stream, void **pointer, size_t bytes);
cudaError_t submit_free(Stream *stream, void *pointer);

#endif
