/* Charts in the terminal: tables, with a bar beside each number. */
#include "common/lab/chart.h"

#include "common/lab/backend.h"

#include <math.h>
#include <stdio.h>

/* Draws `share` of `width` columns, and returns how many it used. */
static int draw_bar(double share, int width)
{
    int length = (int)lround(share * width);
    for (int i = 0; i < length; i++) putchar('#');
    if (length == 0) putchar('.');
    return length == 0 ? 1 : length;
}

void bars_draw(const BarChart *chart)
{
    printf("  %-25s %8s ms %7s\n", "", backend_times(), "GB/s");
    for (int i = 0; i < chart->count; i++) {
        const Bar *bar = &chart->bars[i];
        double yardstick = chart->bars[0].gb_per_second;
        printf("  %-28s %8.3f %7.1f %4.0f%% ", bar->label, bar->ms, bar->gb_per_second,
               yardstick > 0 ? 100 * bar->gb_per_second / yardstick : 0);
        draw_bar(bar->gb_per_second / bars_highest(chart), 25);
        putchar('\n');
    }
}

static int decimals_for(double speed)
{
    if (speed < 1) return 3;
    return speed < 100 ? 1 : 0;
}

void curves_draw(const CurveChart *chart)
{
    enum { BAR = 10 };
    int used = curves_used(chart);
    printf("  %s, %s%s\n", chart->speed_unit, backend_times(),
           chart->log_speeds ? " (the bars are logarithmic)" : "");
    printf("%10s", chart->size_unit);
    for (int c = 0; c < used; c++) printf("  %-*s", c < used - 1 ? BAR + 5 : 0, chart->names[c]);
    putchar('\n');

    Axis axis = curves_axis(chart);
    for (int i = 0; i < chart->count; i++) {
        printf("%10s", size_text(chart->sizes[i]).text);
        for (int c = 0; c < used; c++) {
            double speed = chart->speeds[i][c];
            printf("%6.*f ", decimals_for(speed), speed);
            int length = draw_bar(axis_share(axis, speed), BAR);
            if (c < used - 1) printf("%*s", BAR - length, "");
        }
        putchar('\n');
    }
}
