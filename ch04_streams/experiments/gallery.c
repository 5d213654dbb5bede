#include "gallery.h"

#include "settings.h"

#include "common/errors.h"

enum { MOST_TIMELINES = 24 };
static Timeline timelines[MOST_TIMELINES];
static char titles[MOST_TIMELINES][80];
static size_t kept;

/* A recording's first copy and first kernel are slow to queue, as is a kernel's first launch. So
 * the work is done twice, and the first half of the timeline is thrown away. */
Timeline second_run(Timeline timeline)
{
    timeline.count /= 2;
    for (size_t i = 0; i < timeline.count; i++)
        timeline.spans[i] = timeline.spans[timeline.count + i];
    timeline_tidy(&timeline);
    return timeline;
}

Timeline record(void (*queue)(const Rig *rig, bool variant), bool variant, unsigned results)
{
    const Rig *rig = the_rig();
    rig_clear(rig);
    timeline_start();
    for (int run = 0; run < 2; run++) {
        queue(rig, variant);
        CUDA_CHECK(cudaDeviceSynchronize());
    }
    Timeline timeline = second_run(timeline_stop());
    rig_check(rig, results);
    return timeline;
}

void gallery_keep(Timeline timeline, const char *title, const char *note)
{
    if (kept == MOST_TIMELINES) die("the gallery holds at most %d timelines", MOST_TIMELINES);
    snprintf(titles[kept], sizeof titles[kept], "%s%s", title, note);
    timelines[kept++] = timeline;
}

void gallery_close(const char *svg_path, const char *trace_path)
{
    if (kept == 0 && (svg_path || trace_path))
        die("cannot write %s: this part records no timeline", svg_path ? svg_path : trace_path);
    const char *names[MOST_TIMELINES];
    for (size_t i = 0; i < kept; i++) names[i] = titles[i];
    if (svg_path) timeline_save_svg(svg_path, timelines, names, kept, ROW_PER_STREAM);
    if (trace_path) timeline_save_trace(trace_path, timelines, names, kept);
    while (kept > 0) timeline_free(&timelines[--kept]);
}
