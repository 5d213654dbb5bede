/* Students hand in the whole course, whose own kernels and solutions must not pass for answers. */
#ifndef GRADING_TOOL_COURSE_FILES_H
#define GRADING_TOOL_COURSE_FILES_H

#include <stdbool.h>

/* Whether a path, which starts with a slash, ends in that of a file that the course ships, or of a
 * folder that holds only checks, solutions or what make built. */
bool is_course_file(const char *path);

#endif
