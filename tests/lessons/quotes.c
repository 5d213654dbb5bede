#include "tests/lessons/quotes.h"

#include "common/errors.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *text; /* without the space at either end */
    int number;
} Line;

/* A file's lines, but for the blank ones. The last is followed by one whose text is NULL. */
static Line *read_lines(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) return NULL;
    Line *lines = host_array(1, sizeof *lines);
    char *raw = NULL;
    size_t capacity = 0, count = 0;
    for (int number = 1; getline(&raw, &capacity, file) >= 0; number++) {
        char *start = raw + strspn(raw, " \t");
        size_t length = strlen(start);
        while (length > 0 && isspace((unsigned char)start[length - 1])) length--;
        if (length == 0) continue;
        lines = reallocarray(lines, count + 2, sizeof *lines);
        if (!lines) die("out of memory");
        lines[count++] = (Line){strndup(start, length), number};
    }
    lines[count].text = NULL;
    free(raw);
    fclose(file);
    return lines;
}

static void free_lines(Line *lines)
{
    for (Line *line = lines; line->text; line++) free(line->text);
    free(lines);
}

static bool is_fence(const Line *line)
{
    return strncmp(line->text, "```", 3) == 0;
}

static bool is_gap(const Line *line)
{
    return strcmp(line->text, "...") == 0;
}

/* Finds `count` lines in a row, at `source` or later. Returns the line after them, or NULL. */
static const Line *find_lines(const Line *quote, size_t count, const Line *source)
{
    for (;; source++) {
        size_t i = 0;
        while (i < count && source[i].text && strcmp(source[i].text, quote[i].text) == 0) i++;
        if (i == count) return source + count;
        if (!source->text) return NULL;
    }
}

static bool matches(const Line *quote, const Line *source)
{
    while (source && quote->text && !is_fence(quote)) {
        size_t count = 0;
        while (quote[count].text && !is_fence(&quote[count]) && !is_gap(&quote[count])) count++;
        source = find_lines(quote, count, source);
        quote += count > 0 ? count : 1;
    }
    return source != NULL;
}

static const char *beside(const char *lesson, const char *name, size_t length)
{
    static char path[PATH_MAX];
    const char *slash = strrchr(lesson, '/');
    int folder = slash ? (int)(slash + 1 - lesson) : 0;
    snprintf(path, sizeof path, "%.*s%.*s", folder, lesson, (int)length, name);
    return path;
}

static const char *quote_fault(const char *lesson, const Line *fence)
{
    char language[16] = "", name[256] = "";
    sscanf(fence->text + 3, "%15s %255s", language, name);
    bool is_code = !strcmp(language, "c") || !strcmp(language, "cuda") || !strcmp(language, "cpp");
    if (!is_code || strcmp(name, "sketch") == 0) return NULL;
    if (!*name) return "this code names no source file";

    Line *source = read_lines(beside(lesson, name, strlen(name)));
    if (!source) return "this code's source file does not exist";
    bool found = matches(fence + 1, source);
    free_lines(source);
    return found ? NULL : "this code no longer matches its source";
}

static const char *link_fault(const char *lesson, const char *text)
{
    for (const char *link = strstr(text, "]("); link; link = strstr(link, "](")) {
        link += 2;
        size_t length = strcspn(link, ")# ");
        bool local = length > 0 && !memchr(link, ':', length);
        if (local && access(beside(lesson, link, length), F_OK) != 0) return "this link is broken";
    }
    return NULL;
}

const char *first_fault(const char *lesson_path)
{
    static char report[PATH_MAX + 100];
    Line *lines = read_lines(lesson_path);
    if (!lines) return "the lesson cannot be read";
    const char *fault = NULL;
    bool in_block = false;
    for (const Line *line = lines; line->text && !fault; line++) {
        if (!in_block)
            fault = is_fence(line) ? quote_fault(lesson_path, line)
                                   : link_fault(lesson_path, line->text);
        if (is_fence(line)) in_block = !in_block;
        if (fault) snprintf(report, sizeof report, "%s:%d: %s", lesson_path, line->number, fault);
    }
    free_lines(lines);
    return fault ? report : NULL;
}
