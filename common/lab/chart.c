/* Charts as data: adding to them, and choosing their scales. */
#include "common/lab/chart.h"

#include "common/errors.h"
#include "common/timer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void bars_add(BarChart *chart, size_t bytes, double ms, const char *format, ...)
{
    if (chart->count == MOST_BARS) die("a chart holds at most %d bars", MOST_BARS);
    Bar *bar = &chart->bars[chart->count++];
    *bar = (Bar){.ms = ms, .gb_per_second = gb_per_second(bytes, ms)};

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bar->label, sizeof bar->label, format, arguments);
    va_end(arguments);
}

double bars_highest(const BarChart *chart)
{
    double highest = 1e-9; /* callers divide by it */
    for (int i = 0; i < chart->count; i++) highest = fmax(highest, chart->bars[i].gb_per_second);
    return highest;
}

int curves_used(const CurveChart *chart)
{
    int used = 0;
    while (used < MOST_CURVES && chart->names[used]) used++;
    return used;
}

void curves_add(CurveChart *chart, size_t size, const double *speeds)
{
    if (chart->count == MOST_POINTS) die("a chart holds at most %d sizes", MOST_POINTS);
    for (int c = 0; c < curves_used(chart); c++) chart->speeds[chart->count][c] = speeds[c];
    chart->sizes[chart->count++] = size;
}

Axis curves_axis(const CurveChart *chart)
{
    double highest = 1e-9, lowest = INFINITY;
    for (int i = 0; i < chart->count; i++) {
        for (int c = 0; c < curves_used(chart); c++) {
            highest = fmax(highest, chart->speeds[i][c]);
            if (chart->speeds[i][c] > 0) lowest = fmin(lowest, chart->speeds[i][c]);
        }
    }
    double decade = pow(10, floor(log10(highest)));
    if (!chart->log_speeds) return (Axis){0, decade * ceil(highest / decade), false};
    return (Axis){pow(10, floor(log10(fmin(lowest, highest)))), decade * 10, true};
}

double axis_share(Axis axis, double speed)
{
    if (speed <= axis.low) return 0;
    return axis.log ? log(speed / axis.low) / log(axis.high / axis.low) : speed / axis.high;
}

SizeText size_text(size_t size)
{
    static const char *const UNITS[] = {"", "K", "M", "G"};
    int unit = 0;
    for (; unit < 3 && size > 0 && size % 1024 == 0; unit++) size /= 1024;
    SizeText result;
    snprintf(result.text, sizeof result.text, "%zu%s", size, UNITS[unit]);
    return result;
}
