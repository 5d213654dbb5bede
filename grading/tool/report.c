/* Results as text, TAP, Gradescope's JSON and CSV. What a learner's program printed is always
 * indented or quoted, so it cannot pass for a line of ours. */
#include "grading/tool/grader.h"

#include "common/lab/escape.h"

#include <stdlib.h>
#include <string.h>

int points_won(const Attempt *attempts, int count)
{
    int points = 0;
    for (int i = 0; i < count; i++) points += attempts[i].passed ? attempts[i].exercise->points : 0;
    return points;
}

int points_possible(const Attempt *attempts, int count)
{
    int points = 0;
    for (int i = 0; i < count; i++) points += attempts[i].exercise->points;
    return points;
}

static void print_lines(FILE *out, const char *margin, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(out, "%s%.*s\n", margin, length, text);
        text += length + (text[length] == '\n');
    }
}

void report_line(FILE *out, const Attempt *attempt)
{
    if (attempt->passed)
        fprintf(out, "pass  %s\n", attempt->exercise->name);
    else
        fprintf(out, "FAIL  %-26s %s\n", attempt->exercise->name, attempt->summary);
}

void report_detail(FILE *out, const Attempt *attempt)
{
    report_line(out, attempt);
    print_lines(out, "  | ", attempt->output);
}

void report_score(FILE *out, const Attempt *attempts, int count)
{
    fprintf(out, "score: %d/%d\n", points_won(attempts, count), points_possible(attempts, count));
}

void report_tap(FILE *out, const Attempt *attempt, int number)
{
    fprintf(out, "%s %d - %s\n", attempt->passed ? "ok" : "not ok", number,
            attempt->exercise->name);
    if (!attempt->passed) fprintf(out, "# %s\n", attempt->summary);
    print_lines(out, "#   | ", attempt->output);
}

static void report_json_test(FILE *out, const Attempt *attempt)
{
    char *output = attempt->summary ? text_of("%s\n%s", attempt->summary, attempt->output)
                                    : text_of("Grading stopped before it reached this exercise.");
    fputs("  {\"name\": ", out);
    escape_json(out, attempt->exercise->name);
    fprintf(out, ", \"score\": %d, \"max_score\": %d, \"status\": \"%s\", \"output\": ",
            points_won(attempt, 1), points_possible(attempt, 1),
            attempt->passed ? "passed" : "failed");
    escape_json(out, output);
    fputs("}", out);
    free(output);
}

void report_json(FILE *out, const Attempt *attempts, int count, long seed)
{
    fprintf(out, "{\"output\": \"To repeat this run: make grade SEED=%ld\",\n", seed);
    fputs(" \"test_output_format\": \"text\",\n \"tests\": [\n", out);
    for (int i = 0; i < count; i++) {
        report_json_test(out, &attempts[i]);
        fputs(i + 1 < count ? ",\n" : "\n", out);
    }
    fputs("]}\n", out);
}

/* A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe stops it. */
void report_csv_text(FILE *out, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}
