/* Copies and memsets. Every form of them, plain, pitched or 3-D, comes down to these two. */
#ifndef CUSIM_API_COPY_H
#define CUSIM_API_COPY_H

#include "cusim/runtime/streams/op.h"

/* One side of a copy: its first byte, and the distances between its rows and between its slices. */
typedef struct {
    char *start;
    size_t pitch, slice_pitch;
    bool is_symbol;
} Side;

typedef enum { BLOCKING, ASYNC } Waiting;

cudaError_t copy(Side to, Side from, struct cudaExtent extent, enum cudaMemcpyKind kind,
                 cudaStream_t stream, Waiting waiting);
cudaError_t fill(Side to, int value, struct cudaExtent extent, cudaStream_t stream,
                 Waiting waiting);

#endif
