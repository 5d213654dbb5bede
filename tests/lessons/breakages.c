#include "tests/lessons/breakages.h"

#include "tests/support/test.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *root, const char *chapter, const char *name, const char *mode)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", root, chapter, name);
    FILE *file = fopen(path, mode);
    ck_assert_msg(file != NULL, "cannot open %s", path);
    return file;
}

/* Takes what it can from one line of the lesson. The error is the last thing to be found. */
static void read_line(Breakage *breakage, const char *line)
{
    const char *error = strstr(line, "error: ");
    const char *end = error ? strstr(error + strlen("error: "), ": ") : NULL;
    if (line[0] == '-' && !*breakage->removed)
        snprintf(breakage->removed, LONGEST_LINE, "%s", line + 1);
    else if (line[0] == '+')
        snprintf(breakage->added, LONGEST_LINE, "%s", line + 1);
    else if (end)
        snprintf(breakage->error, LONGEST_LINE, "%.*s", (int)(end - error), error);
}

int breakages_read(const char *chapter, Breakage breakages[MOST_BREAKAGES])
{
    FILE *lesson = open_in(".", chapter, "README.md", "r");
    int count = 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, lesson);) {
        Breakage next = {0};
        if (sscanf(line, "```diff %255s", next.file) == 1) {
            ck_assert_int_lt(count, MOST_BREAKAGES);
            breakages[count++] = next;
        } else if (count > 0 && !*breakages[count - 1].error) {
            read_line(&breakages[count - 1], line);
        }
    }
    fclose(lesson);
    for (int i = 0; i < count; i++) ck_assert_str_ne(breakages[i].error, "");
    return count;
}

void breakage_apply(const Breakage *breakage, const char *chapter)
{
    char root[PATH_MAX / 2];
    snprintf(root, sizeof root, "%s/copy", getenv("SCRATCH"));
    FILE *whole = open_in(".", chapter, breakage->file, "r");
    FILE *broken = open_in(root, chapter, breakage->file, "w");
    int matches = 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, whole);) {
        int found = strcmp(line, breakage->removed) == 0;
        fputs(found ? breakage->added : line, broken);
        matches += found;
    }
    fclose(whole);
    ck_assert_int_eq(fclose(broken), 0);
    ck_assert_msg(matches == 1, "%s has %d lines like: %s", breakage->file, matches,
                  breakage->removed);
}
