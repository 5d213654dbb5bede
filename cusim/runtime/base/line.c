#include "cusim/runtime/base/line.h"

#include "cusim/runtime/base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *line_text(Line line)
{
    FILE *source = fopen(line.file, "r");
    if (!source) return NULL;
    char *content = NULL, *code = NULL;
    size_t capacity = 0;
    int number = 0;
    while (number < line.line && getline(&content, &capacity, source) >= 0) number++;
    if (content && number == line.line) {
        const char *start = content + strspn(content, " \t");
        code = strndup(start, strcspn(start, "\r\n"));
    }
    free(content);
    fclose(source);
    return code;
}

/* realpath() would not do: the sources may be gone by the time that the program runs. */
char *absolute_path(const char *path)
{
    char *folder = path[0] == '/' ? NULL : get_current_dir_name();
    char *parts = text("%s/%s", folder ? folder : "", path), *rest = parts;
    char *whole = zeroed(strlen(parts) + 2), *end = whole;
    for (const char *part; (part = strtok_r(rest, "/", &rest));) {
        if (strcmp(part, "..") == 0) {
            while (end > whole && *--end != '/') continue;
            *end = '\0';
        } else if (strcmp(part, ".") != 0) {
            end += sprintf(end, "/%s", part);
        }
    }
    free(folder);
    free(parts);
    return whole;
}
