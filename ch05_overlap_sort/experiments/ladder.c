/* The measuring and printing around the rungs of main.c. */
#include "ladder.h"

#include "floor.h"
#include "graph.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/repeats.h"
#include "common/lab/timeline.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GPU_REPEATS = 9 };

typedef struct {
    double ms;      /* until the result is back */
    double host_ms; /* until the rung returned, and the host was free to do something else */
    bool right;
} Result;

static Result run_once(const Job *job, const Rung *rung)
{
    double start = host_ms();
    rung->sort(job);
    double returned = host_ms();
    CUDA_CHECK(cudaDeviceSynchronize());
    return (Result){.ms = host_ms() - start, .host_ms = returned - start};
}

static Result median_run(const Job *job, const Rung *rung)
{
    double times[GPU_REPEATS], host_times[GPU_REPEATS];
    for (int i = 0; i < GPU_REPEATS; i++) {
        Result result = run_once(job, rung);
        times[i] = result.ms;
        host_times[i] = result.host_ms;
    }
    return (Result){.ms = median(times, GPU_REPEATS), .host_ms = median(host_times, GPU_REPEATS)};
}

/* A GPU's times vary, so it repeats. The simulator's never do, so one run serves for everything. */
static Result measure(const Job *job, const Rung *rung, Timeline *timeline)
{
    bool repeat = !backend_is_simulator();
    Result result = repeat ? median_run(job, rung) : (Result){0};
    job_spoil(job);
    timeline_start();
    if (repeat) {
        run_once(job, rung); /* the first recorded run pays for the recorder's own set-up */
        *timeline = timeline_stop();
        timeline_free(timeline);
        timeline_start();
    }
    Result recorded = run_once(job, rung);
    *timeline = timeline_stop();
    if (!repeat) result = recorded;
    Pairs output = rung->ordinary ? job->ordinary_output : job->output;
    result.right = job_verify(job, output, rung->whole, rung->title);
    return result;
}

static double floor_ms(const Job *job, bool whole)
{
    RoundTrip keys = {job->input.keys, job->output.keys, job->count * sizeof(int)};
    RoundTrip values = {job->input.values, job->output.values, job->count * sizeof(int)};
    Floor *floor = floor_create(keys, values, whole);
    double ms = median_host_ms(floor_copy, floor, backend_is_simulator() ? 1 : GPU_REPEATS);
    floor_destroy(floor);
    return ms;
}

/* The share of the kernels' time during which a copy ran too. */
static void print_hidden(const Timeline *timeline)
{
    double busy = timeline_busy_ms(timeline, SPAN_KERNEL);
    if (busy > 0)
        printf("%4.0f%%", 100 * timeline_overlap_ms(timeline, SPAN_KERNEL, SPAN_COPIES) / busy);
    else
        printf("%5s", "?");
}

static void print_table(const Job *job, const Rung *rungs, const Result *results,
                        const Timeline *timelines, size_t count)
{
    for (int whole = 1; whole >= 0; whole--) {
        double floor = floor_ms(job, whole);
        printf("\n%-30s %8s %14s %7s %6s %9s\n",
               whole ? "One sorted array" : "Each chunk on its own", "ms", "speed-up", "floor",
               "hidden", "host held");
        for (size_t i = 0; i < count; i++) {
            if (rungs[i].whole != whole) continue;
            int base = rungs[i].baseline;
            printf("%-30s %8.3f %6.2fx over %.1s %7.3f  ", rungs[i].title, results[i].ms,
                   results[base].ms / results[i].ms, rungs[base].title, floor);
            print_hidden(&timelines[i]);
            printf(" %8.0f%%\n", 100 * results[i].host_ms / results[i].ms);
        }
    }
    printf("\nTimes are %s. floor: the same copies, pinned, with no sort. hidden: the\n"
           "sorting done while a copy ran. host held: time in which the host was not free.\n",
           backend_times());
}

void ladder_climb(const Job *job, const Rung *rungs, size_t count, const char *trace_path,
                  const char *svg_path)
{
    Result *results = host_array(count, sizeof *results);
    Timeline *timelines = host_array(count, sizeof *timelines);
    const char **titles = host_array(count, sizeof *titles);
    double scale_ms = 0; /* one scale for all the pinned rungs, so that lengths can be compared */
    for (size_t i = 0; i < count; i++) {
        results[i] = measure(job, &rungs[i], &timelines[i]);
        titles[i] = rungs[i].title;
        if (!rungs[i].ordinary) scale_ms = fmax(scale_ms, timeline_length_ms(&timelines[i]));
    }
    for (size_t i = 0; i < count; i++) {
        printf("\n%s: %s, %.3f ms %s\n", titles[i], results[i].right ? "verified" : "WRONG",
               results[i].ms, backend_times());
        timeline_draw(stdout, &timelines[i], ROW_PER_ENGINE, rungs[i].ordinary ? 0 : scale_ms);
    }
    print_table(job, rungs, results, timelines, count);
    if (trace_path) timeline_save_trace(trace_path, timelines, titles, count);
    /* A picture has one scale, on which the first rung would squeeze the others into a corner. */
    if (svg_path) timeline_save_svg(svg_path, timelines + 1, titles + 1, count - 1, ROW_PER_ENGINE);

    for (size_t i = 0; i < count; i++) timeline_free(&timelines[i]);
    free((void *)titles);
    free(timelines);
    free(results);
}

static double checked_ms(const Job *job, const Rung *rung)
{
    job_spoil(job);
    Result result = backend_is_simulator() ? run_once(job, rung) : median_run(job, rung);
    job_verify(job, job->output, rung->whole, rung->title);
    return result.ms;
}

void ladder_sweep_chunks(Job job, const Rung *rung)
{
    const Rung as_graph = {"as a graph", graph_launch, .whole = rung->whole};
    size_t most = backend_is_simulator() ? 32 : 256;
    printf("%s, in ms %s. The floor is %.3f.\n%6s %12s %9s %12s\n", rung->title, backend_times(),
           floor_ms(&job, rung->whole), "chunks", "pairs each", "ms", as_graph.title);
    for (job.chunks = 1; job.chunks <= most && job.chunks <= job.count; job.chunks *= 2) {
        double ms = checked_ms(&job, rung);
        graph_capture(&job, rung->sort);
        printf("%6zu %12zu %9.3f %12.3f\n", job.chunks, job.count / job.chunks, ms,
               checked_ms(&job, &as_graph));
        CUDA_CHECK(cudaGraphExecDestroy(job.graph));
    }
}
