/* The grader. It never holds a learner's code itself: it builds each answer into its exercise's
 * suite, and runs that as another process. Paths are relative to the top of the checkout. */
#ifndef GRADING_TOOL_GRADER_H
#define GRADING_TOOL_GRADER_H

#include <stdbool.h>
#include <stdio.h>

/* The exit status of both programs. */
enum { ALL_PASSED = 0, SOME_FAILED = 1, CANNOT_GRADE = 2 };

/* support.c. die() exits with CANNOT_GRADE: a fault of ours must never become a score. */
void die(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
FILE *open_to_write(const char *path);
void close_written(FILE *file, const char *path);
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *zeroed(size_t count, size_t size);
char *read_file(const char *path, size_t *length); /* NULL if it cannot be read */
bool same_contents(const char *a, const char *b);
const char *setting(const char *name); /* a variable of the environment, or NULL if it is empty */
long number_setting(const char *name, long min, long max, long otherwise);
long choose_seed(void);
void run_in_parallel(int count, void (*job)(int));

/* exercises.c */
typedef struct {
    char *chapter; /* ch01_grid_block_thread */
    char *name;    /* 1a_global_index */
    char *file;    /* what the learner edits */
    char *folder;  /* its checks, under tests/exercises/ */
    char *starter; /* the untouched copy there */
    int points;
} Exercise;

/* Those that $EX chooses, or all, in the order of the course. */
Exercise *choose_exercises(int *count);

/* process.c. Runs a command with `secret` waiting in a pipe on descriptor 3. */
typedef struct {
    int status;   /* the exit status, or 128 + the signal */
    char *output; /* printable UTF-8, with the middle left out if it was long */
} Process;

Process run_process(char *const command[], const char *secret);

/* attempt.c */
typedef struct {
    const Exercise *exercise;
    char *answer; /* the file to grade, or NULL if there is none */
    char *note;   /* something that the instructor should know, or NULL */
    bool passed, build_failed;
    const char *summary; /* a few words; NULL until it has been graded */
    char *output;
} Attempt;

void grade_attempt(Attempt *attempt, long seed);

/* submission.c. Fills in one attempt for each exercise, from the files under `folder`. */
void find_answers(const char *folder, const Exercise *exercises, int count, Attempt *attempts);

/* report.c */
int points_won(const Attempt *attempts, int count);
int points_possible(const Attempt *attempts, int count);
void report_line(FILE *out, const Attempt *attempt);
void report_detail(FILE *out, const Attempt *attempt);
void report_score(FILE *out, const Attempt *attempts, int count);
void report_tap(FILE *out, const Attempt *attempt, int number);
void report_json(FILE *out, const Attempt *attempts, int count, long seed);
void report_csv_text(FILE *out, const char *text);

#endif
