/* How a timeline's spans are dealt into rows, in the terminal and in an SVG alike. */
#ifndef COMMON_LAB_TIMELINE_ROWS_H
#define COMMON_LAB_TIMELINE_ROWS_H

#include "common/lab/timeline.h"

enum { MOST_ROWS = 18 };

typedef struct {
    char label[16];
    unsigned kinds;
    unsigned first_stream, last_stream;
} Row;

/* Fills `rows`, leaving out those that would be empty, and returns their number. */
int timeline_rows(const Timeline *timeline, TimelineRows style, Row rows[MOST_ROWS]);
bool row_holds(const Row *row, const Span *span);
const char *span_kind_name(SpanKind kind);

#endif
