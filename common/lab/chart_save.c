/* Charts as SVG files. Each names the card that its figures come from. */
#include "common/lab/chart.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/escape.h"
#include "common/lab/output.h"

#include <math.h>

enum { WIDTH = 800, TOP = 56 };
static const char *const COLOURS[MOST_CURVES] = {"#0072b2", "#009e73", "#e69f00", "#cc79a7"};

static void label(FILE *file, double x, double y, const char *anchor, const char *text)
{
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    escape_xml(file, text);
    fputs("</text>\n", file);
}

static FILE *start_figure(const char *path, const char *title, int entries, int height)
{
    if (entries == 0) die("cannot write %s: this part draws no figure. See --help.", path);
    struct cudaDeviceProp card;
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));

    FILE *file = output_open(path);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "font-family=\"sans-serif\" font-size=\"13\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<text x=\"12\" y=\"22\" font-weight=\"bold\">",
            WIDTH, height);
    escape_xml(file, title);
    fprintf(file, "</text>\n<text x=\"12\" y=\"40\" fill=\"#555\">%s on ", backend_times());
    escape_xml(file, card.name);
    fputs("</text>\n", file);
    return file;
}

static void end_figure(FILE *file, const char *path)
{
    fputs("</svg>\n", file);
    output_close(file, path);
}

void bars_save_svg(const BarChart *chart, const char *path)
{
    enum { LEFT = 230, PLOT = WIDTH - LEFT - 100, ROW = 26 };
    FILE *file = start_figure(path, chart->title, chart->count, TOP + ROW * chart->count + 8);
    for (int i = 0; i < chart->count; i++) {
        const Bar *bar = &chart->bars[i];
        double length = fmax(1, PLOT * bar->gb_per_second / bars_highest(chart));
        int y = TOP + ROW * i;
        label(file, LEFT - 8, y + 15, "end", bar->label);
        fprintf(file, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"20\" fill=\"%s\"/>\n", LEFT,
                y, length, i == 0 ? "#999" : COLOURS[0]);
        fprintf(file, "<text x=\"%.1f\" y=\"%d\">%.*f GB/s</text>\n", LEFT + length + 6, y + 15,
                bar->gb_per_second < 10 ? 1 : 0, bar->gb_per_second);
    }
    end_figure(file, path);
}

/* The frame in which curves are drawn. */
enum { X0 = 70, X1 = WIDTH - 170, Y0 = 350, Y1 = TOP + 24 };

static double x_of(const CurveChart *chart, int point)
{
    double first = (double)chart->sizes[0], last = (double)chart->sizes[chart->count - 1];
    if (last <= first) return X0;
    return X0 + (X1 - X0) * log((double)chart->sizes[point] / first) / log(last / first);
}

static double y_of(Axis axis, double speed)
{
    return Y0 + (Y1 - Y0) * axis_share(axis, speed);
}

static void draw_axes(FILE *file, const CurveChart *chart, Axis axis)
{
    double decade = pow(10, ceil(log10(axis.high)) - 1);
    int steps = (int)lround(axis.log ? log10(axis.high / axis.low) : axis.high / decade);
    for (int i = 0; i <= steps; i++) {
        double speed = axis.log ? axis.low * pow(10, i) : decade * i, y = y_of(axis, speed);
        bool is_one = axis.log && fabs(speed - 1) < 0.01; /* where a ratio changes sides */
        fprintf(file, "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>", X0, y, X1,
                is_one ? "#555" : "#ddd");
        fprintf(file, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g</text>\n", X0 - 8, y + 4,
                speed);
    }
    for (int i = 0; i < chart->count; i++)
        label(file, x_of(chart, i), Y0 + 20, "middle", size_text(chart->sizes[i]).text);
    label(file, 12, Y1 - 14, "start", chart->speed_unit);
    label(file, (X0 + X1) / 2.0, Y0 + 42, "middle", chart->size_unit);
}

static void draw_curve(FILE *file, const CurveChart *chart, Axis axis, int curve)
{
    int key_y = Y1 + 24 * curve;
    fprintf(file, "<path fill=\"none\" stroke-width=\"2.5\" stroke=\"%s\" d=\"M%d %dh20",
            COLOURS[curve], X1 + 20, key_y);
    for (int i = 0; i < chart->count; i++)
        fprintf(file, "%c%.1f %.1f", i == 0 ? 'M' : 'L', x_of(chart, i),
                y_of(axis, chart->speeds[i][curve]));
    fputs("\"/>\n", file);
    for (int i = 0; i < chart->count; i++)
        fprintf(file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"/>\n", x_of(chart, i),
                y_of(axis, chart->speeds[i][curve]), COLOURS[curve]);
    label(file, X1 + 46, key_y + 4, "start", chart->names[curve]);
}

void curves_save_svg(const CurveChart *chart, const char *path)
{
    FILE *file = start_figure(path, chart->title, chart->count, Y0 + 54);
    Axis axis = curves_axis(chart);
    draw_axes(file, chart, axis);
    for (int curve = 0; curve < curves_used(chart); curve++) draw_curve(file, chart, axis, curve);
    end_figure(file, path);
}
