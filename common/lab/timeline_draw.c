/* A timeline in the terminal. It is plain ASCII, so it survives a pipe and a paste. */
#include "common/lab/timeline_rows.h"

#include <limits.h>
#include <math.h>

enum { COLUMNS = 66 };

const char *span_kind_name(SpanKind kind)
{
    switch (kind) {
    case SPAN_HOST: return "host";
    case SPAN_UPLOAD: return "upload";
    case SPAN_DOWNLOAD: return "download";
    default: return "kernel";
    }
}

static char symbol(SpanKind kind)
{
    switch (kind) {
    case SPAN_HOST: return '~';
    case SPAN_UPLOAD: return '>';
    case SPAN_DOWNLOAD: return '<';
    default: return '#';
    }
}

bool row_holds(const Row *row, const Span *span)
{
    return (span->kind & row->kinds) && span->stream >= row->first_stream &&
           span->stream <= row->last_stream;
}

static bool row_is_used(const Timeline *timeline, const Row *row)
{
    for (size_t i = 0; i < timeline->count; i++)
        if (row_holds(row, &timeline->spans[i])) return true;
    return false;
}

static Row engine_row(SpanKind kind)
{
    Row row = {"", kind, 0, UINT_MAX};
    snprintf(row.label, sizeof row.label, "%s", span_kind_name(kind));
    return row;
}

static Row stream_row(unsigned stream)
{
    if (stream == 0) return engine_row(SPAN_HOST);
    if (stream == MOST_ROWS - 1) return (Row){"the rest", UINT_MAX, stream, UINT_MAX};
    Row row = {"", UINT_MAX, stream, stream};
    snprintf(row.label, sizeof row.label, "stream %u", stream % 100);
    return row;
}

int timeline_rows(const Timeline *timeline, TimelineRows style, Row rows[MOST_ROWS])
{
    int count = 0;
    for (unsigned i = 0; i < (style == ROW_PER_ENGINE ? 4 : MOST_ROWS); i++) {
        rows[count] = style == ROW_PER_ENGINE ? engine_row((SpanKind)(1 << i)) : stream_row(i);
        if (row_is_used(timeline, &rows[count])) count++;
    }
    return count;
}

/* A column shows what runs for most of it. Work too short to fill half a column is a dot: drawn
 * at full width, it would seem to overlap its neighbours in the other rows. */
static char column_symbol(const Timeline *timeline, const Row *row, double from, double to)
{
    double filled[SPAN_DOWNLOAD + 1] = {0}, total = 0;
    SpanKind most = SPAN_KERNEL;
    for (size_t i = 0; i < timeline->count && timeline->spans[i].start_ms < to; i++) {
        const Span *span = &timeline->spans[i];
        if (!row_holds(row, span) || span->end_ms <= from) continue;
        double part = fmin(to, span->end_ms) - fmax(from, span->start_ms);
        total += part;
        filled[span->kind] += part;
        if (filled[span->kind] > filled[most]) most = span->kind;
    }
    if (total > (to - from) / 2) return symbol(most);
    return total > 0 ? '.' : ' ';
}

void timeline_draw(FILE *out, const Timeline *timeline, TimelineRows style, double scale_ms)
{
    if (timeline->missing) {
        fprintf(out, "  (no timeline: %s)\n", timeline->missing);
        return;
    }
    scale_ms = fmax(scale_ms, timeline_length_ms(timeline));
    double step = scale_ms / COLUMNS;

    Row rows[MOST_ROWS];
    int count = timeline_rows(timeline, style, rows);
    for (int r = 0; r < count; r++) {
        fprintf(out, "  %-9s |", rows[r].label);
        for (int c = 0; c < COLUMNS; c++)
            fputc(column_symbol(timeline, &rows[r], c * step, (c + 1) * step), out);
        fputs("|\n", out);
    }
    char end[48];
    snprintf(end, sizeof end, "%.*f ms, %s", scale_ms < 10 ? 3 : 1, scale_ms,
             timeline->modelled ? "modelled" : "measured");
    const char *key = style == ROW_PER_STREAM ? "   > upload  # kernel  < download" : "";
    fprintf(out, "%13s%-36s%*s\n", "0", key, COLUMNS - 35, end);
}
