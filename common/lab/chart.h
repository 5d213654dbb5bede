/* Charts of speeds, for the terminal (chart_draw.c, in 80 columns of plain ASCII) and as SVG files
 * (chart_save.c). Start one as {.title = "..."} and add to it. Saving dies if it cannot write. */
#ifndef COMMON_LAB_CHART_H
#define COMMON_LAB_CHART_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_BARS = 16, MOST_CURVES = 4, MOST_POINTS = 24 };

typedef struct {
    char label[32];
    double ms, gb_per_second;
} Bar;

/* Ways of doing one job. The first is the yardstick: the others are shown as a share of it. */
typedef struct {
    const char *title;
    Bar bars[MOST_BARS];
    int count;
} BarChart;

void bars_add(BarChart *chart, size_t bytes, double ms, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
double bars_highest(const BarChart *chart);
void bars_draw(const BarChart *chart);
void bars_save_svg(const BarChart *chart, const char *path);

/* Speed against size. Sizes rise, and are spaced by their logarithms. */
typedef struct {
    const char *title, *size_unit, *speed_unit;
    const char *names[MOST_CURVES]; /* NULL for a curve that is not used */
    bool log_speeds;                /* for speeds that differ by several powers of ten */
    size_t sizes[MOST_POINTS];
    double speeds[MOST_POINTS][MOST_CURVES];
    int count;
} CurveChart;

/* `speeds` has one entry for each name. */
void curves_add(CurveChart *chart, size_t size, const double *speeds);
int curves_used(const CurveChart *chart);
void curves_draw(const CurveChart *chart);
void curves_save_svg(const CurveChart *chart, const char *path);

/* The speed axis, with round ends, and how far up it a speed lies: from 0 to 1. */
typedef struct {
    double low, high;
    bool log;
} Axis;
Axis curves_axis(const CurveChart *chart);
double axis_share(Axis axis, double speed);

/* A size as one would type it after --n: 1000, 4K or 16M. */
typedef struct {
    char text[24];
} SizeText;
SizeText size_text(size_t size);

#ifdef __cplusplus
}
#endif
#endif
