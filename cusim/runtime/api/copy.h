/* Copies and memsets. Every form of them, plain, pitched or 3-D, comes down to these two. */
#ifndef CUSIM_COPY_H
#define CUSIM_COPY_H

#include "cusim/runtime/streams/stream.h"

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

/* These are in api_pointer.c. The first fails, and gives NULL, for what is not a variable. */
Region *find_symbol(const void *symbol);

/* On a GPU, `&variable` in host code is not the variable's address. Here it is, so it would work.
 */
void check_not_symbol(const void *address);

#endif
