#include "cusim/runtime/api/recording.h"

#include "cusim/runtime/timing/model.h"

static void run_record(void *data, Stream *stream)
{
    Recording *recording = *(Recording **)data;
    stream_wait(stream, (Point){NULL, host.ms + (stream->in_graph ? 0 : ISSUE_MS)});
    recording->point = stream->end;
    recording->is_made = true;
}

Recording *recording_make(Stream *stream)
{
    Recording *recording = zeroed(sizeof *recording);
    recording->place = call_place();
    if (stream->capture)
        recording->captured = capture_snapshot(stream);
    else
        work_submit(stream, (Work){run_record, &recording, .bytes = sizeof(Recording *)});
    return recording;
}

static void run_wait(void *data, Stream *stream)
{
    stream_wait(stream, (*(Recording **)data)->point);
}

cudaError_t recording_wait(Stream *stream, Recording *recording)
{
    if (recording->captured || stream->capture) return capture_wait(stream, recording->captured);
    return work_submit(stream, (Work){run_wait, &recording, sizeof(Recording *),
                                      .only_when = &recording->is_made});
}
