/* Tables as spreadsheets and course sites save them. */
#ifndef GRADING_TOOL_CSV_H
#define GRADING_TOOL_CSV_H

#include <stdio.h>

typedef struct {
    char **cells;
    int count;
} Row;

typedef struct {
    Row *rows;
    int count;
} Table;

/* Rows that hold nothing are left out, and so are the spaces around a cell. */
Table read_csv(const char *text, char separator);

/* Empty if there is no such column, as for -1. */
const char *cell(const Row *row, int column);

/* Writes a cell in quotes. The second form is for what a person chose, such as a name. */
void write_cell(FILE *out, const char *text);
void write_text_cell(FILE *out, const char *text);

#endif
