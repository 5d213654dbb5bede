/* Recording a timeline: the back end supplies the GPU's spans, and this adds the host's. */
#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/record.h"

static Timeline recording = {.missing = "not recording"};
static const char *host_work;
static double host_work_start_ms;

void timeline_start(void)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    recording = (Timeline){.modelled = backend_is_simulator(), .missing = record_start()};
}

void timeline_host_start(const char *name)
{
    host_work = name;
    host_work_start_ms = record_clock_ms();
}

void timeline_host_stop(void)
{
    Span span = {.kind = SPAN_HOST, .start_ms = host_work_start_ms, .end_ms = record_clock_ms()};
    if (!recording.missing) timeline_add(&recording, span, host_work);
}

Timeline timeline_stop(void)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    Timeline finished = recording;
    recording = (Timeline){.missing = "not recording"};
    if (!finished.missing) record_stop(&finished);
    timeline_tidy(&finished);
    return finished;
}
