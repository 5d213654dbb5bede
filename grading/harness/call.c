/* Around the call of the learner's function: its timeline is recorded, and its log marked. */
#include "grading/harness/internal.h"

#include "common/lab/backend.h"
#include "common/lab/data.h"

static Timeline timeline;
static bool recording;

void start_call(void)
{
    stop_recording(); /* also makes the inputs ready for any stream */
    begin_stage("right");
    recording = at_largest_size;
    if (recording) timeline_start();
    observe_start();
}

void end_call(void)
{
    observe_end();
    /* Left unchecked, a failed launch gets the simulator's own report, which says more. */
    if (!backend_is_simulator()) CUDA_CHECK(cudaGetLastError());
}

void stop_recording(void)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    if (!recording) return;
    recording = false;
    timeline_free(&timeline);
    timeline = timeline_stop();
}

void draw_timeline(TimelineRows rows)
{
    stop_recording();
    printf("Your timeline:\n");
    timeline_draw(stdout, &timeline, rows, 0);
}

void host_work(void)
{
    timeline_host_start("host work");
    observe_host_work();
    uint64_t state = 0;
    for (int i = 0; i < (backend_is_simulator() ? 1000 : 1000000); i++) random_next(&state);
    timeline_host_stop();
}
