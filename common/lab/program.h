/* The command line that all the chapters share:
 *
 *     run [PART] [--OPTION VALUE]... [--check] [--profile] [--help]
 *
 * Both tables below end with an entry whose name is NULL. */
#ifndef COMMON_LAB_PROGRAM_H
#define COMMON_LAB_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Set one of number, text and flag. Whatever it points to already is the default. */
typedef struct {
    const char *name; /* without the dashes */
    const char *help;
    size_t *number; /* written as 1000, 2^20, or with K, M or G for 2^10, 2^20 or 2^30 */
    size_t min, max;
    const char **text;
    bool *flag;
} Option;

typedef struct {
    const char *name;
    const char *help;
    void (*run)(void);
    bool only_by_name; /* left out of the default run, as a deliberate mistake is */
} Part;

/* Reads the command line, and starts the back end. A bad option ends the program with status 2.
 * `parts` is NULL for a program that has none. */
void program_start(int argc, char **argv, const char *about, const Option *options,
                   const Part *parts);

/* The first half of that, for a program that may not need a back end. Returns whether --check or
 * --profile asked for the simulator. */
bool program_read_options(int argc, char **argv, const char *about, const Option *options,
                          const Part *parts);

/* Runs the part that was named, or else all of them, each under its heading. */
void program_run_parts(void);

#ifdef __cplusplus
}
#endif
#endif
