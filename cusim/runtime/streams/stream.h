/* Streams. Work really runs at once, when it is issued. What a stream keeps is only the order that
 * a GPU would have to respect, and the modelled times. */
#ifndef CUSIM_STREAMS_STREAM_H
#define CUSIM_STREAMS_STREAM_H

#include "cusim/runtime/base/place.h"
#include "cusim/runtime/streams/host.h"

#include <cuda_runtime_api.h>

typedef struct CUstream_st {
    unsigned number, slot;
    bool non_blocking, is_default;
    struct Capturing *capture; /* if its work is going into a graph (api/capture.h) */
    bool in_graph; /* it is one branch of a graph, and the program has no handle to it */
    unsigned graph_launch, graph_instance; /* see CusimOp */
    int priority;                          /* it orders nothing */
    Point end;                             /* of all its work so far */
    const Place *made, *destroyed;
} Stream;

Stream *stream_create(bool non_blocking, const Place *made);
void stream_destroy(Stream *stream, const Place *place);
size_t stream_count(void);
Stream *stream_at(size_t number);
const char *stream_describe(const Stream *stream);

/* Turns 0 and the other special handles into streams. A dead handle is reported. */
Stream *stream_find(cudaStream_t handle);

/* What the stream's next action must follow, under the default stream's rules too. */
Point stream_ready(Stream *stream);
void stream_wait(Stream *stream, Point point);
Point all_work(void);

/* For a new operation: the number of its step, and then where the stream's work ends with it. */
unsigned stream_next_step(Stream *stream);
void stream_extend(Stream *stream, Point end);

#endif
