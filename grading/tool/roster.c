#include "grading/tool/roster.h"

#include "grading/tool/support.h"
#include "grading/tool/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int column_called(const Roster *roster, const char *titles)
{
    char *copy = text_of("%s", titles), *rest = copy;
    const Row *header = &roster->table.rows[0];
    int found = -1;
    for (char *title; found < 0 && (title = strsep(&rest, "|"));)
        for (int i = 0; found < 0 && i < header->count; i++)
            if (same_folded(header->cells[i], title)) found = i;
    free(copy);
    return found;
}

static bool has(const Roster *roster, const char *title)
{
    return column_called(roster, title) >= 0;
}

/* Returns whether the table's first row is a header that names students. */
static bool recognise(Roster *roster)
{
    roster->full_name = column_called(roster, "Student|Full name|Name|Student name");
    roster->first_name = column_called(roster, "First name");
    roster->last_name = column_called(roster, "Last name|Surname");
    roster->group = column_called(roster, "Group");
    if (has(roster, "ID") && has(roster, "Section|SIS Login ID")) {
        roster->site = CANVAS;
        roster->id = column_called(roster, "ID");
    } else if (has(roster, "Identifier") && has(roster, "Grade")) {
        roster->site = MOODLE;
        roster->id = column_called(roster, "Identifier");
    } else if (has(roster, "Username") && has(roster, "Student ID|Availability|Last Access")) {
        roster->site = BLACKBOARD;
        roster->id = column_called(roster, "Username");
    } else {
        roster->id = column_called(roster, "ID|Username|ID number|Email address|Email");
    }
    return roster->id >= 0 || roster->full_name >= 0 || roster->last_name >= 0;
}

/* The header is the first row that names students, under the separator that gives it most cells. */
static Roster find_header(const char *text, const char *path)
{
    enum { MOST_TITLE_ROWS = 10 };
    Roster best = {0};
    for (const char *separator = ",;\t"; *separator; separator++) {
        Table table = read_csv(text, *separator);
        for (int top = 0; top < table.count && top <= MOST_TITLE_ROWS; top++) {
            Roster roster = {.table = {table.rows + top, table.count - top}};
            if (!recognise(&roster)) continue;
            if (!best.table.rows || table.rows[top].count > best.table.rows[0].count) best = roster;
            break;
        }
    }
    if (!best.table.rows)
        die("%s has no column that names students, such as Student, ID, Username, Identifier or "
            "Last name. ROSTER takes a gradebook export whose titles are in English.",
            path);
    return best;
}

Roster read_roster(const char *path)
{
    if (access(path, R_OK) != 0) die("cannot read ROSTER=%s", path);
    char *text = read_text(path);
    if (!text || mbstowcs(NULL, text, 0) == (size_t)-1)
        die("%s is not text in UTF-8 or UTF-16. Export it again, or save it as \"CSV UTF-8\".",
            path);
    Roster roster = find_header(text, path);
    free(text);

    const Table *table = &roster.table;
    int students = 0;
    for (int row = 1; row < table->count; row++) {
        students += is_student_row(&roster, row);
        for (int i = table->rows[0].count; i < table->rows[row].count; i++)
            if (*cell(&table->rows[row], i))
                die("%s: the row that starts \"%s\" has more cells than the header", path,
                    printable_name(cell(&table->rows[row], 0)));
    }
    if (students == 0) die("%s lists no students", path);
    return roster;
}

bool is_student_row(const Roster *roster, int row)
{
    if (roster->site != NO_SITE) return *id_in_row(roster, row);
    return *id_in_row(roster, row) || *name_in_row(roster, row);
}

/* Moodle writes "Participant 17", where its download has 17. Its gradebook's ID number is often
 * empty, and then the e-mail address is all there is. */
const char *id_in_row(const Roster *roster, int row)
{
    const Row *cells = &roster->table.rows[row];
    const char *id = cell(cells, roster->id);
    if (roster->site == MOODLE) return id + strcspn(id, "0123456789");
    return *id || roster->site ? id : cell(cells, column_called(roster, "Email address"));
}

const char *name_in_row(const Roster *roster, int row)
{
    const Row *cells = &roster->table.rows[row];
    const char *first = cell(cells, roster->first_name), *last = cell(cells, roster->last_name);
    if (roster->full_name >= 0) return cell(cells, roster->full_name);
    return text_of("%s%s%s", first, *first && *last ? " " : "", last);
}
