#include "cusim/runtime/base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Place *place;
    char *text;
} Remark;

struct Report {
    const char *kind;
    LIST(Remark) remarks; /* what happened, then the notes */
    char *fix;
    const void *held_for;
};

static LIST(Report *) held, warned;
static LIST(char *) kernel_output;

#define FORMAT_INTO(result, format)                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    if (vasprintf(&(result), format, arguments) < 0) out_of_memory();                              \
    va_end(arguments)

Report *report(const char *kind, const Place *place, const char *format, ...)
{
    Remark remark = {place, NULL};
    FORMAT_INTO(remark.text, format);
    Report *made = zeroed(sizeof *made);
    made->kind = kind;
    APPEND(made->remarks, remark);
    return made;
}

void report_note(Report *report, const Place *place, const char *format, ...)
{
    Remark remark = {place, NULL};
    FORMAT_INTO(remark.text, format);
    APPEND(report->remarks, remark);
}

void report_fix(Report *report, const char *format, ...)
{
    FORMAT_INTO(report->fix, format);
}

static void report_free(Report *report)
{
    for (size_t i = 0; i < report->remarks.count; i++) free(report->remarks.items[i].text);
    free(report->remarks.items);
    free(report->fix);
    free(report);
}

static void quote(Line line)
{
    char *code = line_text(line);
    if (code) fprintf(stderr, "%6d | %.200s\n", line.line, code);
    free(code);
}

static void print_remark(const Remark *remark, const char *label)
{
    Line lines[2];
    int count = remark->place ? place_lines(remark->place, lines, 2) : 0;
    if (count > 0) fprintf(stderr, "%s:%d", lines[0].file, lines[0].line);
    fprintf(stderr, "%s: %s: %s\n", count > 0 ? "" : "cusim", label, remark->text);
    if (count > 0) quote(lines[0]);
    if (count > 1 && lines[1].line != lines[0].line)
        fprintf(stderr, "%6s   called from %s:%d:\n", "", lines[1].file, lines[1].line);
}

void report_print(const Report *report, const char *severity)
{
    kernel_output_flush();
    fflush(stdout);
    char *label = text("%s: %s", severity, report->kind);
    for (size_t i = 0; i < report->remarks.count; i++)
        print_remark(&report->remarks.items[i], i == 0 ? label : "note");
    if (report->fix) fprintf(stderr, "fix: %s\n", report->fix);
    free(label);
}

void report_error(Report *report)
{
    report_print(held.count > 0 ? held.items[0] : report, "error");
    fflush(NULL);
    _exit(REPORT_STATUS);
}

void unsupported(const char *what)
{
    report_error(report("unsupported", place_here(), "cusim does not support %s", what));
}

bool setting_is_on(const char *name)
{
    const char *value = getenv(name);
    return value && *value && strcmp(value, "0") != 0;
}

void report_warning(Report *report)
{
    if (setting_is_on("CUSIM_STRICT")) report_error(report);
    for (size_t i = 0; i < warned.count; i++) {
        if (!place_equal(warned.items[i]->remarks.items[0].place, report->remarks.items[0].place))
            continue;
        report_free(report);
        return;
    }
    APPEND(warned, report);
    report_print(report, "warning");
}

static size_t find_held(const void *reason)
{
    size_t i = 0;
    while (i < held.count && held.items[i]->held_for != reason) i++;
    return i;
}

bool report_is_held(const void *reason)
{
    return find_held(reason) < held.count;
}

void report_hold(Report *report, const void *reason)
{
    report->held_for = reason;
    if (report_is_held(reason))
        report_free(report);
    else
        APPEND(held, report);
}

Report *report_take(const void *reason)
{
    size_t i = find_held(reason);
    if (i == held.count) return NULL;
    Report *taken = held.items[i];
    for (held.count--; i < held.count; i++) held.items[i] = held.items[i + 1];
    return taken;
}

void report_drop(const void *reason)
{
    Report *taken = report_take(reason);
    if (taken) report_free(taken);
}

void report_raise(const void *reason)
{
    if (report_is_held(reason)) report_raise_any();
}

void report_raise_any(void)
{
    if (held.count > 0) report_error(held.items[0]);
}

void kernel_output_add(char *text)
{
    APPEND(kernel_output, text);
}

void kernel_output_flush(void)
{
    for (size_t i = 0; i < kernel_output.count; i++) {
        fputs(kernel_output.items[i], stdout);
        free(kernel_output.items[i]);
    }
    kernel_output.count = 0;
}
