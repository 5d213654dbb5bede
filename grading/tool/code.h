/* Just enough reading of C to sort a student's files. A verdict never rests on it. */
#ifndef GRADING_TOOL_CODE_H
#define GRADING_TOOL_CODE_H

#include <stdbool.h>

/* A source without its comments, and with only the spaces that keep two words apart. Two sources
 * that differ in layout alone give the same result. */
char *bare_code(const char *source);

/* Whether bare code has a body for this function, and not just a call or a declaration. */
bool defines_function(const char *code, const char *name);

#endif
