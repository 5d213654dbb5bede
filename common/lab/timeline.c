/* A timeline as data: building it and measuring it. The simulator shares this file. */
#include "common/lab/timeline.h"

#include <math.h>
#include <stdlib.h>

static void *resize(void *array, size_t count, size_t item_size)
{
    array = reallocarray(array, count + 1, item_size);
    if (array) return array;
    fputs("error: out of memory for the timeline\n", stderr);
    exit(1);
}

void timeline_add(Timeline *timeline, Span span, const char *name)
{
    if (timeline->count == timeline->capacity) {
        timeline->capacity = 2 * timeline->capacity + 16;
        timeline->spans = resize(timeline->spans, timeline->capacity, sizeof span);
    }
    snprintf(span.name, sizeof span.name, "%s", name);
    timeline->spans[timeline->count++] = span;
}

static int compare_starts(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return (a->start_ms > b->start_ms) - (a->start_ms < b->start_ms);
}

static void renumber_streams(Timeline *timeline)
{
    unsigned highest = 0, used = 0;
    for (size_t i = 0; i < timeline->count; i++)
        if (timeline->spans[i].stream > highest) highest = timeline->spans[i].stream;
    unsigned *numbers = resize(NULL, highest, sizeof *numbers);
    for (unsigned i = 0; i <= highest; i++) numbers[i] = 0;

    for (size_t i = 0; i < timeline->count; i++) {
        Span *span = &timeline->spans[i];
        if (span->kind != SPAN_HOST && numbers[span->stream] == 0) numbers[span->stream] = ++used;
        span->stream = span->kind == SPAN_HOST ? 0 : numbers[span->stream];
    }
    free(numbers);
}

void timeline_tidy(Timeline *timeline)
{
    if (timeline->count == 0) return;
    qsort(timeline->spans, timeline->count, sizeof(Span), compare_starts);
    double origin = timeline->spans[0].start_ms;
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->spans[i].start_ms -= origin;
        timeline->spans[i].end_ms -= origin;
    }
    renumber_streams(timeline);
}

void timeline_free(Timeline *timeline)
{
    free(timeline->spans);
    *timeline = (Timeline){0};
}

double timeline_length_ms(const Timeline *timeline)
{
    double end = 0;
    for (size_t i = 0; i < timeline->count; i++) end = fmax(end, timeline->spans[i].end_ms);
    return end;
}

/* Adds the part of [start, end) that lies beyond *covered. Starts must come in order. */
static double cover(double *covered, double start, double end)
{
    double added = fmax(0, end - fmax(start, *covered));
    if (added > 0) *covered = end;
    return added;
}

double timeline_busy_ms(const Timeline *timeline, unsigned kinds)
{
    double total = 0, covered = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const Span *span = &timeline->spans[i];
        if (span->kind & kinds) total += cover(&covered, span->start_ms, span->end_ms);
    }
    return total;
}

/* A span overlaps earlier ones from its own start until it, or the last of them, ends. */
double timeline_overlap_ms(const Timeline *timeline, unsigned a, unsigned b)
{
    double total = 0, covered = 0, a_ends = 0, b_ends = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const Span *span = &timeline->spans[i];
        double partner_ends = fmax(span->kind & a ? b_ends : 0, span->kind & b ? a_ends : 0);
        total += cover(&covered, span->start_ms, fmin(span->end_ms, partner_ends));
        if (span->kind & a) a_ends = fmax(a_ends, span->end_ms);
        if (span->kind & b) b_ends = fmax(b_ends, span->end_ms);
    }
    return total;
}
