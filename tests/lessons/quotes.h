/* Keeps the lessons true to the code. A fenced block of C or CUDA names its source, relative to the
 * lesson, after its language:
 *
 *     ```cuda kernels.cu
 *
 * Its lines must stand one after another in that file. Indentation and blank lines do not count,
 * and a line of three dots skips any number of lines. Code that is in no file says `sketch` in
 * place of one. Links and pictures must lead to files that exist. */
#ifndef TESTS_LESSONS_QUOTES_H
#define TESTS_LESSONS_QUOTES_H

/* NULL if all is well. Otherwise "LESSON:LINE: what is wrong", valid until the next call. */
const char *first_fault(const char *lesson_path);

#endif
