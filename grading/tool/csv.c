#include "grading/tool/csv.h"

#include "grading/tool/support.h"

#include <stdlib.h>
#include <string.h>

/* Reads up to the separator or line end that follows. Inside quotes, "" stands for one quote. */
static char *read_cell(const char **text, char separator)
{
    char *result;
    size_t length;
    FILE *out = open_memstream(&result, &length);
    const char *at = *text + strspn(*text, " ");
    bool quoted = *at == '"';
    for (at += quoted; *at && (quoted || (*at != separator && *at != '\n')); at++) {
        if (quoted && at[0] == '"' && at[1] != '"')
            quoted = false;
        else
            fputc(quoted && *at == '"' ? *at++ : *at, out);
    }
    fclose(out);
    while (length > 0 && result[length - 1] == ' ') result[--length] = '\0';
    *text = at;
    return result;
}

Table read_csv(const char *text, char separator)
{
    Table table = {0};
    while (*text) {
        Row row = {0};
        bool is_empty = true, goes_on = true;
        while (goes_on) {
            char *next = read_cell(&text, separator);
            APPEND(row.cells, row.count, next);
            is_empty &= !*next;
            goes_on = *text == separator;
            if (*text) text++;
        }
        if (!is_empty) APPEND(table.rows, table.count, row);
    }
    return table;
}

const char *cell(const Row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

static void write_quoted(FILE *out, const char *prefix, const char *text)
{
    fprintf(out, "\"%s", prefix);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

void write_cell(FILE *out, const char *text)
{
    write_quoted(out, "", text);
}

/* A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe stops it. */
void write_text_cell(FILE *out, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    write_quoted(out, first && strchr("=+-@", first) ? "'" : "", text);
}
