#include "cusim/runtime/timing/range_rows.h"

#include "common/lab/sim/spans.h"
#include "cusim/runtime/streams/range.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 66, MOST_NAMES = 16 }; /* as wide as the timeline */

typedef struct {
    double start_ms, end_ms;
} Extent;

static Extent with_work(Extent extent, size_t first_op, size_t end_op)
{
    for (size_t i = first_op; i < end_op; i++) {
        const CusimOp *op = &op_at(i)->facts;
        if (span_kind_of(op->kind))
            extent = (Extent){fmin(extent.start_ms, op->start_ms), fmax(extent.end_ms, op->end_ms)};
    }
    return extent;
}

static int column_of(double ms, Extent whole)
{
    return (int)fmin(COLUMNS - 1,
                     fmax(0, (ms - whole.start_ms) / (whole.end_ms - whole.start_ms) * COLUMNS));
}

static void draw_row(FILE *out, const char *name, Extent whole)
{
    char row[COLUMNS];
    memset(row, ' ', sizeof row);
    for (size_t i = 0; i < range_count(); i++) {
        Range range = range_at(i);
        if (strcmp(range.name, name) != 0) continue;
        Extent own =
            with_work((Extent){range.start_ms, range.end_ms}, range.first_op, range.end_op);
        for (int at = column_of(own.start_ms, whole); at <= column_of(own.end_ms, whole); at++)
            row[at] = '=';
    }
    fprintf(out, "  %-9s |%.*s| %s\n", "range", COLUMNS, row, name);
}

void draw_ranges(FILE *out)
{
    Extent whole = with_work((Extent){INFINITY, 0}, 0, cusim_op_count());
    const char *drawn[MOST_NAMES];
    int count = 0;
    for (size_t i = 0; i < range_count() && count < MOST_NAMES; i++) {
        const char *name = range_at(i).name;
        int same = 0;
        while (same < count && strcmp(drawn[same], name) != 0) same++;
        if (same == count) draw_row(out, drawn[count++] = name, whole);
    }
}
