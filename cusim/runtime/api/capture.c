#include "cusim/runtime/api/capture.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Capture {
    Graph *graph;
    LIST(Stream *) streams; /* the first is where it began */
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_spoilt, is_over;
    struct Capture *next;
} Capture;

static Capture *captures; /* those in progress */

static cudaError_t spoil(Capture *capture, cudaError_t error, const char *why, const char *fix)
{
    capture->is_spoilt = true;
    return fail(error, why, fix);
}

static cudaError_t fail_spoilt(void)
{
    return fail(cudaErrorStreamCaptureInvalidated, "an earlier error has spoilt the capture",
                "check every call between cudaStreamBeginCapture and cudaStreamEndCapture");
}

static cudaError_t refuse(Capture *capture)
{
    return spoil(
        capture, cudaErrorStreamCaptureUnsupported,
        "a capture is in progress, and a graph cannot hold this call",
        "nothing runs during a capture: allocate before it, and wait after cudaGraphLaunch");
}

cudaError_t capture_check_use(const Stream *stream)
{
    if (stream->capture) return stream->capture->capture->is_spoilt ? fail_spoilt() : cudaSuccess;
    for (Capture *capture = captures; capture && stream->number == 0; capture = capture->next)
        for (size_t i = 0; i < capture->streams.count; i++)
            if (!capture->streams.items[i]->non_blocking)
                return spoil(
                    capture, cudaErrorStreamCaptureImplicit,
                    "it uses the default stream, which would wait for one that is being captured",
                    "give the work to the captured stream, with the Async form of a copy");
    return cudaSuccess;
}

cudaError_t capture_check_unsafe(void)
{
    for (Capture *capture = captures; capture; capture = capture->next)
        if (capture->mode == cudaStreamCaptureModeGlobal ||
            (capture->mode == cudaStreamCaptureModeThreadLocal &&
             pthread_equal(capture->thread, pthread_self())))
            return refuse(capture);
    return cudaSuccess;
}

cudaError_t capture_check_wait(const Stream *stream)
{
    if (!stream) return captures ? refuse(captures) : cudaSuccess;
    if (stream->capture) return refuse(stream->capture->capture);
    TRY(capture_check_use(stream));
    return capture_check_unsafe();
}

cudaError_t capture_check_event(const Capturing *recorded)
{
    if (!recorded) return capture_check_unsafe();
    return spoil(recorded->capture,
                 recorded->capture->is_over ? cudaErrorInvalidValue : cudaErrorCapturedEvent,
                 "the event was recorded during a capture, where it only stands for an edge",
                 "record it after cudaGraphLaunch");
}

static void add_numbers(NodeNumbers *to, const NodeNumbers *from)
{
    for (size_t i = 0; i < from->count; i++) add_number(to, from->items[i]);
}

void capture_add(Stream *stream, Work work)
{
    Node *node = graph_add(stream->capture->capture->graph, work_copy(work));
    node->after = stream->capture->last;
    stream->capture->last = (NodeNumbers){0};
    add_number(&stream->capture->last, node->number);
}

Capturing *capture_snapshot(const Stream *stream)
{
    Capturing *snapshot = zeroed(sizeof *snapshot);
    snapshot->capture = stream->capture->capture;
    add_numbers(&snapshot->last, &stream->capture->last);
    return snapshot;
}

static void join(Capture *capture, Stream *stream)
{
    stream->capture = zeroed(sizeof(Capturing));
    stream->capture->capture = capture;
    APPEND(capture->streams, stream);
}

cudaError_t capture_wait(Stream *stream, const Capturing *recorded)
{
    TRY(capture_check_use(stream));
    if (!recorded)
        return spoil(
            stream->capture->capture, cudaErrorStreamCaptureIsolation,
            "a captured stream waits for an event from outside the capture",
            "let the other stream join first: it must wait for an event of the captured one");
    Capture *capture = recorded->capture;
    if (capture->is_over) return capture_check_event(recorded);
    if (stream->number == 0)
        return spoil(capture, cudaErrorStreamCaptureImplicit,
                     "the default stream cannot join a capture", "use a stream of your own");
    if (!stream->capture) join(capture, stream);
    if (stream->capture->capture != capture)
        return spoil(
            stream->capture->capture, cudaErrorStreamCaptureMerge,
            "the event belongs to another capture",
            "begin the capture in one stream only, and let the others join it by an event");
    add_numbers(&stream->capture->last, &recorded->last);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, enum cudaStreamCaptureMode mode)
{
    CUDA_CALL;
    Stream *stream = stream_find(handle);
    if (stream->number == 0)
        return fail(cudaErrorStreamCaptureUnsupported, "the default stream cannot be captured",
                    "capture a stream of your own");
    if (stream->capture)
        return fail(cudaErrorIllegalState, "the stream is being captured already",
                    "end that capture first");
    Capture *capture = zeroed(sizeof *capture);
    *capture =
        (Capture){.graph = graph_new(), .mode = mode, .thread = pthread_self(), .next = captures};
    join(captures = capture, stream);
    return cudaSuccess;
}

/* Whether every node comes before the end of the stream that the capture began in. */
static bool is_all_joined(const Capture *capture)
{
    const NodeNumbers *last = &capture->streams.items[0]->capture->last;
    size_t count = capture->graph->nodes.count;
    bool *joined = zeroed(count);
    for (size_t i = 0; i < last->count; i++) joined[last->items[i]] = true;
    while (count > 0 && joined[count - 1]) {
        const NodeNumbers *after = &capture->graph->nodes.items[--count]->after;
        for (size_t i = 0; i < after->count; i++) joined[after->items[i]] = true;
    }
    free(joined);
    return count == 0;
}

static void end(Capture *capture)
{
    for (size_t i = 0; i < capture->streams.count; i++) {
        Stream *stream = capture->streams.items[i];
        free(stream->capture->last.items);
        free(stream->capture);
        stream->capture = NULL;
    }
    Capture **link = &captures;
    while (*link != capture) link = &(*link)->next;
    *link = capture->next;
    capture->is_over = true;
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph)
{
    CUDA_CALL;
    Stream *stream = stream_find(handle);
    if (graph) *graph = NULL;
    if (!stream->capture)
        return fail(cudaErrorIllegalState, "the stream is not being captured",
                    "call cudaStreamBeginCapture on it first");
    Capture *capture = stream->capture->capture;
    if (stream != capture->streams.items[0])
        return spoil(capture, cudaErrorStreamCaptureUnmatched,
                     "the capture began in another stream", "end it in that one");
    bool is_joined = is_all_joined(capture);
    end(capture);
    if (capture->is_spoilt) return fail_spoilt();
    if (!is_joined)
        return fail(
            cudaErrorStreamCaptureUnjoined, "another stream's work has not been joined",
            "record an event at the end of each other stream, and let this one wait for it");
    if (graph) handle_add(*graph = capture->graph, "graph");
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, enum cudaStreamCaptureStatus *status)
{
    CUDA_CALL;
    const Capturing *part = stream_find(handle)->capture;
    if (!status) return fail_null();
    *status = !part                      ? cudaStreamCaptureStatusNone
              : part->capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                         : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}
