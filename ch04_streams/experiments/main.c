/* Chapter 4's experiments. A GPU can compute, upload and download at once, while the CPU does
 * something else. Streams allow that, and events put back just the order that the data needs. */
#include "case_study.h"
#include "events.h"
#include "gallery.h"
#include "graphs.h"
#include "overlaps.h"
#include "queues.h"
#include "settings.h"

#include "common/lab/backend.h"
#include "common/lab/card.h"
#include "common/lab/program.h"
#include "common/lab/verify.h"

#include <math.h>
#include <stdint.h>

static void show_overlap(const Overlap *overlap)
{
    Timeline serial = record(overlap->queue, true, overlap->results);
    Timeline together = record(overlap->queue, false, overlap->results);
    double serial_ms = timeline_length_ms(&serial);
    printf("  %s", overlap->name);
    if (!together.missing)
        printf(": %.3f ms, against %.3f serial; both ran for %.3f", timeline_length_ms(&together),
               serial_ms, timeline_overlap_ms(&together, overlap->first, overlap->second));
    putchar('\n');
    if (settings.draw_serial) timeline_draw(stdout, &serial, ROW_PER_STREAM, 0);
    timeline_draw(stdout, &together, ROW_PER_STREAM, serial_ms);
    gallery_keep(serial, overlap->name, ", serial");
    gallery_keep(together, overlap->name, ", overlapped");
}

static void show_overlaps(void)
{
    printf("  this card: concurrentKernels = %d, asyncEngineCount = %d\n",
           card_attribute(cudaDevAttrConcurrentKernels),
           card_attribute(cudaDevAttrAsyncEngineCount));
    for (int i = 0; i < OVERLAP_COUNT; i++) show_overlap(&OVERLAPS[i]);
}

static void show_fork(void)
{
    Timeline timeline = record(fork_and_join, false, ROUND_TRIP);
    timeline_draw(stdout, &timeline, ROW_PER_STREAM, 0);
    gallery_keep(timeline, "fork and join", "");
}

static void queue_pipeline(const Rig *with, bool serial)
{
    pipeline(with, settings.chunks, serial ? 1 : settings.buffers, false);
}

static void show_pipeline(void)
{
    Timeline serial = record(queue_pipeline, true, ROUND_TRIP);
    Timeline piped = record(queue_pipeline, false, ROUND_TRIP);
    double serial_ms = timeline_length_ms(&serial), floor_ms = 0;
    for (unsigned kind = SPAN_UPLOAD; kind <= SPAN_DOWNLOAD; kind *= 2)
        floor_ms = fmax(floor_ms, timeline_busy_ms(&piped, kind));

    char title[40];
    snprintf(title, sizeof title, "%zu buffer%s", settings.buffers,
             settings.buffers > 1 ? "s" : "");
    if (!piped.missing)
        printf("  %s: %.3f ms, against %.3f with one; the busiest engine needs %.3f\n", title,
               timeline_length_ms(&piped), serial_ms, floor_ms);
    if (settings.draw_serial) timeline_draw(stdout, &serial, ROW_PER_STREAM, 0);
    timeline_draw(stdout, &piped, ROW_PER_STREAM, settings.draw_serial ? serial_ms : 0);
    gallery_keep(serial, "pipeline, ", "1 buffer");
    gallery_keep(piped, "pipeline, ", title);
}

static void queue_broken_pipeline(const Rig *with, bool broken)
{
    pipeline(with, settings.chunks, settings.buffers, broken);
}

static void try_broken(void (*queue)(const Rig *, bool), const char *title)
{
    Timeline timeline = record(queue, true, 0);
    rig_clear(the_rig()); /* a race is easily hidden by the last run's correct data */
    queue(the_rig(), true);
    if (rig_check(the_rig(), ROUND_TRIP)) puts("  the result is right, by luck: add --check");
    timeline_draw(stdout, &timeline, ROW_PER_STREAM, 0);
    gallery_keep(timeline, title, ", with a wait left out");
}

static void try_missing_event(void)
{
    try_broken(fork_and_join, "fork and join");
}

static void try_reused_buffer(void)
{
    try_broken(queue_broken_pipeline, "pipeline");
}

static void try_missing_edge(void)
{
    try_broken(round_trip_as_graph, "a graph");
}

static const Part PARTS[] = {
    {"queue", "the host runs ahead, and has four ways to wait", show_queue, false},
    {"overlaps", "five ways to do two things at once", show_overlaps, false},
    {"timers", "what two event timers do not prove", show_timers, false},
    {"default", "the default stream stops the others", show_default_stream, false},
    {"fork", "fork and join, with events", show_fork, false},
    {"pipeline", "double buffering", show_pipeline, false},
    {"product", "a block matrix product on four streams", show_product, false},
    {"graph", "many small launches against one graph", show_graph, false},
    {"missing-event", "mistake: fork, with no wait for the upload", try_missing_event, true},
    {"reused-buffer", "mistake: pipeline, with no \"buffer is free\"", try_reused_buffer, true},
    {"broken-product", "mistake: product, with both faults below", try_broken_product, true},
    {"no-events", "mistake: product, with no waits for uploads", try_no_events, true},
    {"wrong-quarter", "mistake: product, with stream 3's sum misplaced", try_wrong_quarter, true},
    {"missing-edge", "mistake: a graph with no edge from upload to kernel", try_missing_edge, true},
    {0},
};

int main(int argc, char **argv)
{
    settings.n = backend_is_simulator() ? 1 << 20 : 1 << 24;
    settings.side = backend_is_simulator() ? 32 : 256;
    const char *svg = NULL, *trace = NULL;
    const Option options[] = {
        {"n", "elements in each job", .number = &settings.n, .min = 1, .max = INT32_MAX},
        {"chunks", "chunks in pipeline", .number = &settings.chunks, .min = 1, .max = 1024},
        {"buffers", "buffers in pipeline", .number = &settings.buffers, .min = 1,
         .max = MOST_BUFFERS},
        {"side", "rows in a quarter, in product", .number = &settings.side, .min = 1, .max = 1024},
        {"twins", "draw the serial version of each timeline too", .flag = &settings.draw_serial},
        {"svg", "save the timelines as a picture", .text = &svg},
        {"trace", "save the timelines for ui.perfetto.dev", .text = &trace},
        {0},
    };
    program_start(argc, argv, "Chapter 4: streams, events and overlap.", options, PARTS);
    program_run_parts();
    destroy_the_rig();
    gallery_close(svg, trace);
    return verify_exit_status();
}
