/* Gives the roster back with the marks in it, as a file that its site can import. */
#ifndef GRADING_TOOL_UPLOAD_H
#define GRADING_TOOL_UPLOAD_H

#include "grading/tool/roster.h"
#include "grading/tool/students.h"

typedef struct {
    int index; /* -1 for a new column */
    const char *title;
    double out_of; /* the site's full marks, to which scores are scaled */
    bool decimal_comma;
} MarkColumn;

/* The column that $COLUMN names, or else the assignment's own. `download` is the download's name,
 * and `total` the most points that a student can get. It says which it chose. */
MarkColumn choose_column(const Roster *roster, const char *assignment, const char *download,
                         int total);

void write_upload(const char *path, const Roster *roster, MarkColumn column,
                  const Students *students, int exercise_count);

#endif
