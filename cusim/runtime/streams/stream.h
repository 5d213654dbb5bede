/* Streams, and the operations in them. An operation really runs at once, when it is issued. What a
 * stream keeps is only the order that a GPU would have to respect, and the modelled times. */
#ifndef CUSIM_STREAM_H
#define CUSIM_STREAM_H

#include "cusim/runtime/memory/region.h"
#include "cusim/runtime/streams/order.h"

#include <cuda_runtime_api.h>
#include <cusim.h>

/* A point in the work: what comes before it, and when the model says that is over. */
typedef struct {
    const Clock *clock;
    double ms;
} Point;

typedef struct CUstream_st {
    unsigned number, lane;
    bool non_blocking, is_default;
    int priority; /* it orders nothing */
    Point end;    /* of all its work so far */
    const Place *made, *destroyed;
} Stream;

/* The bytes of one region that an operation reads, or writes. */
typedef struct Use {
    struct Op *op;
    Region *region; /* NULL for ordinary memory, and then the offsets are addresses */
    bool writes;
    size_t from, to;
    bool is_scratch;         /* lent to Thrust by the caller's allocator */
    bool over_on_return;     /* as the source of a blocking copy is, though the copy may go on */
    struct Pattern *pattern; /* which of those bytes; NULL for all (footprint.h) */
    const void *call;        /* for a kernel, one place in its code */
    unsigned lists;          /* how many lists of pending uses hold it */
    struct Use *next;
} Use;

typedef struct Op {
    CusimOp facts;
    const Place *place;
    Stream *stream;
    unsigned step;
    const Clock *clock;
    Point ready; /* what it waits for */
    Use *uses;
} Op;

/* The host is one actor, however many threads it has. */
extern Point host;
void host_wait(Point point, Order how);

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

/* Each operation is made, then runs and notes what it touches, and then is issued. */
Op *op_new(CusimOpKind kind, const char *name, Stream *stream, const Place *place);
void op_issue(Op *op);
Op *op_at(size_t index);
const char *op_describe(const Op *op);

static inline Point op_end(const Op *op)
{
    return (Point){op->clock, op->facts.end_ms};
}

static inline Order op_before(const Op *op, const Clock *clock)
{
    return clock_holds(clock, op->stream->lane, op->step);
}

#endif
