/* Small helpers: errors, memory, files, settings and threads. */
#ifndef GRADING_TOOL_SUPPORT_H
#define GRADING_TOOL_SUPPORT_H

#include <stdbool.h>
#include <stdio.h>

/* The exit status of the grader's programs. */
enum { ALL_PASSED = 0, SOME_FAILED = 1, CANNOT_GRADE = 2 };

/* Exits with CANNOT_GRADE: a fault of ours must never become a score. */
void die(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

char *text_of(const char *format, ...) __attribute__((returns_nonnull, format(printf, 1, 2)));
void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for one more item, in an array of `count` that has only ever grown this way. */
void *with_room(void *array, int count, size_t size) __attribute__((returns_nonnull));
#define APPEND(array, count, item)                                                                 \
    ((array) = with_room(array, count, sizeof(__typeof__(*(array)))), (array)[(count)++] = (item))

char *read_file(const char *path, size_t *length); /* NULL if it cannot be read */
const char *last_part(const char *path);

/* The file is written under another name, and appears at `path` only when it is whole. */
FILE *open_to_write(const char *path);
void close_written(FILE *file, const char *path);

void make_folders(const char *path);

const char *setting(const char *name); /* a variable of the environment, or NULL if it is empty */
long number_setting(const char *name, long min, long max, long otherwise);
long choose_seed(void);

/* Calls job(0) to job(count - 1), on every core or on $JOBS of them. */
void run_in_parallel(int count, void (*job)(int));

#endif
