#include "cusim/runtime/streams/stream.h"

#include "cusim/runtime/api/call.h"
#include "cusim/runtime/memory/suspect.h"
#include "cusim/runtime/streams/hazard.h"
#include "cusim/runtime/timing/explain.h"
#include "cusim/runtime/timing/model.h"

extern int cusim_per_thread_default_stream __attribute__((weak));

typedef struct {
    Stream *stream;
    unsigned steps;
} Lane;

Point host;
static Point blocking_work, every_work; /* the ends of all blocking streams, and of all streams */
static LIST(Stream *) streams;
static LIST(Lane) lanes;
static LIST(Op *) ops;

static Point later(Point own, Point other, Order how)
{
    return (Point){clock_join(own.clock, other.clock, how), MAX(own.ms, other.ms)};
}

void host_wait(Point point, Order how)
{
    host = later(host, point, how);
    suspect_settle();
    call_host_waited();
    kernel_output_flush();
}

/* A lane is used again once its stream is gone and over, so clocks stay short. */
static unsigned free_lane(void)
{
    for (unsigned lane = 0; lane < lanes.count; lane++)
        if (lanes.items[lane].stream->destroyed &&
            clock_holds(host.clock, lane, lanes.items[lane].steps) == PROMISED)
            return lane;
    APPEND(lanes, (Lane){0});
    return lanes.count - 1;
}

static Stream *add_stream(Stream stream)
{
    Stream *added = zeroed(sizeof *added);
    *added = stream;
    added->number = streams.count;
    added->lane = free_lane();
    lanes.items[added->lane].stream = added;
    return APPEND(streams, added);
}

static Stream *legacy(void)
{
    return streams.count > 0 ? streams.items[0] : add_stream((Stream){.is_default = true});
}

Stream *stream_create(bool non_blocking, const Place *made)
{
    legacy();
    return add_stream((Stream){.non_blocking = non_blocking, .made = made});
}

void stream_destroy(Stream *stream, const Place *place)
{
    stream->destroyed = place;
}

size_t stream_count(void)
{
    return streams.count;
}

Stream *stream_at(size_t number)
{
    return streams.items[number];
}

const char *stream_describe(const Stream *stream)
{
    if (stream->is_default)
        return stream->number ? "a thread's own default stream" : "the default stream";
    return text("%sstream %u", stream->non_blocking ? "non-blocking " : "", stream->number);
}

Stream *stream_find(cudaStream_t handle)
{
    static __thread Stream *own_default;
    if (!handle) handle = &cusim_per_thread_default_stream ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy) return legacy();
    if (handle == cudaStreamPerThread) {
        if (!own_default) own_default = stream_create(false, NULL);
        own_default->is_default = true;
        return own_default;
    }
    handle_check(handle, "stream");
    return handle;
}

Point stream_ready(Stream *stream)
{
    model_catch_up();
    Point ready = later(stream->end, host, PROMISED);
    if (stream->non_blocking) return ready;
    return later(ready, stream == legacy() ? blocking_work : legacy()->end, PROMISED);
}

static void extend(Stream *stream, Point end)
{
    stream->end = end;
    every_work = later(every_work, end, PROMISED);
    if (!stream->non_blocking) blocking_work = later(blocking_work, end, PROMISED);
}

void stream_wait(Stream *stream, Point point)
{
    extend(stream, later(stream_ready(stream), point, PROMISED));
}

Point all_work(void)
{
    return every_work;
}

Op *op_new(CusimOpKind kind, const char *name, Stream *stream, const Place *place)
{
    Op *op = zeroed(sizeof *op);
    op->facts = (CusimOp){.kind = kind, .name = name, .stream = stream->number};
    op->stream = stream;
    op->place = place;
    return op;
}

void op_issue(Op *op)
{
    Stream *stream = op->stream;
    op->ready = stream_ready(stream);
    op->step = ++lanes.items[stream->lane].steps;
    op->clock = clock_with(op->ready.clock, stream->lane, op->step);
    explain_issue(op);
    APPEND(ops, op);
    hazard_check_op(op);
    model_schedule(op);
    extend(stream, op_end(op));
    suspect_op_ended(op);
}

size_t cusim_op_count(void)
{
    return ops.count;
}

Op *op_at(size_t index)
{
    return ops.items[index];
}

const char *op_describe(const Op *op)
{
    const char *prefix = op->facts.kind == CUSIM_KERNEL   ? "kernel "
                         : op->facts.kind == CUSIM_THRUST ? "thrust::"
                                                          : "";
    return text("%s%s in %s", prefix, op->facts.name, stream_describe(op->stream));
}
