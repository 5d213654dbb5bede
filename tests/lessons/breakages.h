/* The ways in which a lesson has its reader break the chapter's program. Each is a fenced block
 * that names a file, with one line to take out and perhaps one to put in:
 *
 *     ```diff kernels.cu
 *     -    if (i < n) c[i] = a[i] + b[i];
 *     +    c[i] = a[i] + b[i];
 *
 * The lesson's next line with "error: " in it shows what the program then says. */
#ifndef TESTS_LESSONS_BREAKAGES_H
#define TESTS_LESSONS_BREAKAGES_H

enum { MOST_BREAKAGES = 8, LONGEST_LINE = 256 };

typedef struct {
    char file[LONGEST_LINE], removed[LONGEST_LINE], added[LONGEST_LINE];
    char error[LONGEST_LINE]; /* from "error: " up to the next ": " */
} Breakage;

/* Reads the lesson in the folder `chapter`, and returns how many it has. */
int breakages_read(const char *chapter, Breakage breakages[MOST_BREAKAGES]);

/* Writes the broken file over its copy under $SCRATCH/copy. */
void breakage_apply(const Breakage *breakage, const char *chapter);

#endif
