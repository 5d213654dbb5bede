#include "grading/tool/upload.h"

#include "grading/tool/report.h"
#include "grading/tool/support.h"
#include "grading/tool/text.h"

#include <stdlib.h>
#include <string.h>

/* An assignment's own title, from "Lab 3 (4051)" on Canvas, "Lab 3 [Total Pts: 5 Score] |4051" on
 * Blackboard, or "Assignment: Lab 3 (Real)" in Moodle's gradebook. NULL for any other column. */
static const char *assignment_in(const Roster *roster, int column)
{
    const char *header = cell(&roster->table.rows[0], column);
    char *title;
    const char *pattern = roster->site == CANVAS       ? "^(.*) \\([0-9]+\\)$"
                          : roster->site == BLACKBOARD ? "^([^[|]*[^[| ]) *(\\[.*\\])? *\\|[0-9]+$"
                                                       : "^[^:]+: (.*) \\(Real\\)$";
    bool is_sum = strcasestr(header, "[Total Pts: up to");
    return !is_sum && matches(header, pattern, &title, 1) ? title : NULL;
}

/* Other marks stay out: the export may be old, and importing them would undo later changes. */
static bool is_kept(const Roster *roster, int column)
{
    const char *header = cell(&roster->table.rows[0], column);
    int section = column_called(roster, "Section");
    if (roster->site == CANVAS && section >= 0) return column <= section;
    return roster->site == MOODLE ||
           !(assignment_in(roster, column) ||
             matches(header, "\\[Total Pts|\\((Real|Percentage|Letter|Feedback)\\)$", NULL, 0));
}

static bool is_blank(const char *mark)
{
    return !*mark || strcmp(mark, "-") == 0;
}

static bool is_unmarked(const Roster *roster, int column)
{
    for (int row = 1; row < roster->table.count; row++)
        if (is_student_row(roster, row) &&
            strpbrk(cell(&roster->table.rows[row], column), "0123456789"))
            return false;
    return true;
}

static int column_for(const Roster *roster, const char *wanted)
{
    int found = -1;
    for (int i = 0; wanted && i < roster->table.rows[0].count; i++) {
        const char *title = assignment_in(roster, i);
        if (strcmp(cell(&roster->table.rows[0], i), wanted) == 0) return i;
        if (!title || !same_folded(title, wanted)) continue;
        if (found >= 0)
            die("two columns are called \"%s\". Give one's whole title as COLUMN.", title);
        found = i;
    }
    return found;
}

/* Moodle calls its download "COURSE-Lab 3-4051.zip". */
static int own_column(const Roster *roster, const char *assignment, const char *download)
{
    if (roster->site == MOODLE) return column_called(roster, "Grade");
    char *title = NULL;
    matches(download, "^.*-([^-]+)-[0-9]+$", &title, 1);
    int found = column_for(roster, assignment), assignments = 0, last = -1;
    if (found < 0) found = column_for(roster, title ? title : download);
    for (int i = 0; i < roster->table.rows[0].count; i++)
        if (assignment_in(roster, i) && ++assignments) last = i;
    return found < 0 && assignments == 1 && is_unmarked(roster, last) ? last : found;
}

static bool is_points_row(const Roster *roster, int row)
{
    return !is_student_row(roster, row) && strcasestr(name_in_row(roster, row), "Points Possible");
}

static const char *full_marks(const Roster *roster, int column)
{
    const Table *table = &roster->table;
    const char *in_title = strcasestr(cell(&table->rows[0], column), "[Total Pts: ");
    if (in_title) return in_title + strlen("[Total Pts: ");
    for (int row = 1; row < table->count; row++) {
        if (is_points_row(roster, row)) return cell(&table->rows[row], column);
        if (roster->site == MOODLE && is_student_row(roster, row))
            return cell(&table->rows[row], column_called(roster, "Maximum Grade"));
    }
    return "";
}

/* "1,000.50" or "1.000,5": a last mark with three digits after it only groups thousands. */
static double read_number(const char *text, bool *decimal_comma)
{
    if (!matches(text, "^([0-9][0-9.,]*([] ].*)?)?$", NULL, 0))
        die("the roster gives \"%s\" as the full marks, which is not a plain number",
            printable_name(text));
    double digits = 0, scale = 1;
    size_t length = strspn(text, "0123456789.,");
    for (size_t i = 0; i < length; i++) {
        size_t after = length - i - 1;
        if (text[i] != '.' && text[i] != ',') {
            digits = 10 * digits + (text[i] - '0');
        } else if (after != 3 && strspn(text + i + 1, "0123456789") == after) {
            *decimal_comma = text[i] == ',';
            while (after--) scale *= 10;
        }
    }
    return digits / scale;
}

MarkColumn choose_column(const Roster *roster, const char *assignment, const char *download,
                         int total)
{
    const char *named = setting("COLUMN");
    MarkColumn column = {.index = named ? column_for(roster, named)
                                        : own_column(roster, assignment, download)};
    if (column.index < 0 && roster->site == MOODLE)
        die("a grading worksheet takes marks only in its Grade column. Leave COLUMN out.");
    column.title = column.index >= 0 ? cell(&roster->table.rows[0], column.index)
                   : named           ? named
                                     : download;
    column.out_of = read_number(full_marks(roster, column.index), &column.decimal_comma);
    if (column.out_of == 0) column.out_of = number_setting("OUT_OF", 1, 100000, total);
    printf("Marks for the site go in %s column \"%s\", out of %g.%s\n",
           column.index >= 0 ? "the" : "a new", printable_name(column.title), column.out_of,
           named || roster->site == MOODLE ? "" : " COLUMN=TITLE chooses another.");
    return column;
}

/* Someone with nothing in the download keeps what the site has for them: a mark, Canvas's EX for
 * excused, or Blackboard's "Needs Grading" for work that came later. */
static const char *mark_in_row(const Roster *roster, int row, MarkColumn column,
                               const Students *students, int exercise_count)
{
    const char *old = cell(&roster->table.rows[row], column.index);
    if (column.index < 0 && is_points_row(roster, row)) return text_of("%g", column.out_of);
    for (const Student *one = students->items; one < students->items + students->count; one++) {
        if (one->roster_row != row || (one->path_count == 0 && !is_blank(old))) continue;
        double share = (double)points_won(one->attempts, exercise_count) /
                       points_possible(one->attempts, exercise_count);
        char *mark = text_of("%.10g", (double)(long)(100 * share * column.out_of + 0.5) / 100);
        if (column.decimal_comma && strchr(mark, '.')) *strchr(mark, '.') = ',';
        return mark;
    }
    return old;
}

static void write_row(FILE *out, const Roster *roster, int row, MarkColumn column, const char *mark)
{
    const char *separator = "";
    for (int i = 0; i < roster->table.rows[0].count; i++) {
        if (i != column.index && !is_kept(roster, i)) continue;
        const char *text = i == column.index ? mark : cell(&roster->table.rows[row], i);
        bool is_name = i == roster->full_name || i == roster->first_name || i == roster->last_name;
        fputs(separator, out);
        if (*text) (is_name ? write_text_cell : write_cell)(out, text);
        separator = ",";
    }
    if (column.index < 0) fputc(',', out);
    if (column.index < 0 && *mark) write_text_cell(out, mark);
    fputs("\r\n", out);
}

void write_upload(const char *path, const Roster *roster, MarkColumn column,
                  const Students *students, int exercise_count)
{
    FILE *out = open_to_write(path);
    write_row(out, roster, 0, column, column.title);
    for (int row = 1; row < roster->table.count; row++)
        write_row(out, roster, row, column,
                  mark_in_row(roster, row, column, students, exercise_count));
    close_written(out, path);
}
