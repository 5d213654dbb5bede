/* The CUDA calls for streams and events. */
#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/inspect.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/streams/handle.h"
#include "cusim/runtime/timing/model.h"

typedef struct CUevent_st {
    bool has_timing;
    Point point; /* the stream's work when it was last recorded */
    const Place *recorded;
} Event;

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

static cudaError_t fail_no_room(void)
{
    return fail(cudaErrorMemoryAllocation, "there is no room", "check the result");
}

static cudaError_t create_stream(cudaStream_t *handle, unsigned flags)
{
    if (!handle) return fail_null();
    if (flags > cudaStreamNonBlocking)
        return fail(cudaErrorInvalidValue, "the flags are unknown",
                    "pass cudaStreamDefault or cudaStreamNonBlocking");
    if (request_is_refused()) return fail_no_room();
    *handle = stream_create(flags == cudaStreamNonBlocking, call_place());
    handle_add(*handle, "stream");
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *handle)
{
    CUDA_CALL;
    return create_stream(handle, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *handle, unsigned flags)
{
    CUDA_CALL;
    return create_stream(handle, flags);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *handle, unsigned flags, int priority)
{
    CUDA_CALL;
    cudaError_t status = create_stream(handle, flags);
    if (status == cudaSuccess)
        (*handle)->priority = MIN(LEAST_PRIORITY, MAX(GREATEST_PRIORITY, priority));
    return status;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least) *least = LEAST_PRIORITY;
    if (greatest) *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned *flags)
{
    CUDA_CALL;
    *flags = stream_find(handle)->non_blocking;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int *priority)
{
    CUDA_CALL;
    *priority = stream_find(handle)->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t handle)
{
    CUDA_CALL;
    Stream *stream = stream_find(handle);
    if (stream->is_default)
        return fail(cudaErrorInvalidResourceHandle, "this is the default stream",
                    "destroy only streams that you created");
    handle_kill(stream);
    stream_destroy(stream, call_place());
    return cudaSuccess;
}

/* Waiting for the legacy default stream is an action in it, so it follows the blocking streams. */
static Point stream_end(cudaStream_t handle)
{
    Stream *stream = stream_find(handle);
    return stream->number == 0 ? stream_ready(stream) : stream->end;
}

/* A query that succeeds is as good as a wait. Each one takes time, so a polling loop ends. */
static cudaError_t query(Point point)
{
    if (point.ms > host.ms) {
        host.ms += ISSUE_MS;
        return cudaErrorNotReady;
    }
    host_wait(point, PROMISED);
    return call_sticky_error();
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle)
{
    CUDA_CALL;
    host_blocked(HOST_WAITS, stream_end(handle), PROMISED);
    return call_sticky_error();
}

cudaError_t cudaStreamQuery(cudaStream_t handle)
{
    CUDA_CALL;
    return query(stream_end(handle));
}

static cudaError_t create_event(cudaEvent_t *event, unsigned flags)
{
    if (!event) return fail_null();
    if (request_is_refused()) return fail_no_room();
    *event = zeroed(sizeof **event);
    (*event)->has_timing = !(flags & cudaEventDisableTiming);
    handle_add(*event, "event");
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    CUDA_CALL;
    return create_event(event, 0);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    CUDA_CALL;
    return create_event(event, flags);
}

/* The first line of each call that takes an event. Only NULL gets an error code on a GPU. */
#define EVENT_CALL(event)                                                                          \
    CUDA_CALL;                                                                                     \
    if (!(event)) return fail_no_event();                                                          \
    handle_check(event, "event")

static cudaError_t fail_no_event(void)
{
    return fail(cudaErrorInvalidResourceHandle, "the event is NULL",
                "create it with cudaEventCreate");
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    EVENT_CALL(event);
    handle_kill(event);
    return cudaSuccess;
}

static cudaError_t record(cudaEvent_t event, cudaStream_t handle)
{
    Stream *stream = stream_find(handle);
    stream_wait(stream, (Point){NULL, host.ms + ISSUE_MS});
    event->point = stream->end;
    event->recorded = call_place();
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle)
{
    EVENT_CALL(event);
    return record(event, handle);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t handle, unsigned flags)
{
    EVENT_CALL(event);
    (void)flags; /* they are for graphs */
    return record(event, handle);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags)
{
    EVENT_CALL(event);
    (void)flags;
    stream_wait(stream_find(handle), event->point);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    EVENT_CALL(event);
    host_blocked(HOST_WAITS, event->point, PROMISED);
    return call_sticky_error();
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    EVENT_CALL(event);
    return query(event->point);
}

/* Whether the event is over follows from the order and not from the model, or a program that
 * forgot to wait would pass whenever its kernel was short. */
static cudaError_t check_is_over(const Event *event)
{
    if (clock_covers(host.clock, event->point.clock, IN_PRACTICE)) return cudaSuccess;
    Report *early = report("api-misuse", call_place(),
                           "cudaEventElapsedTime is called before an event is known to be over, so "
                           "it may fail with cudaErrorNotReady and leave the time unset");
    report_note(early, event->recorded, "the event was recorded here");
    report_fix(early, "call cudaEventSynchronize on the event first");
    return fail_with(cudaErrorNotReady, early);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t stop)
{
    EVENT_CALL(start);
    if (!stop) return fail_no_event();
    handle_check(stop, "event");
    if (!ms) return fail_null();
    if (!start->recorded || !stop->recorded)
        return fail(cudaErrorInvalidResourceHandle, "an event was never recorded",
                    "call cudaEventRecord on both events");
    if (!start->has_timing || !stop->has_timing)
        return fail(cudaErrorInvalidResourceHandle, "an event keeps no time",
                    "create it without cudaEventDisableTiming");
    if (check_is_over(stop) || check_is_over(start)) return cudaErrorNotReady;
    *ms = (float)(stop->point.ms - start->point.ms);
    return cudaSuccess;
}
