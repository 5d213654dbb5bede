/* Which of two files a student made later. */
#ifndef GRADING_TOOL_NEWEST_H
#define GRADING_TOOL_NEWEST_H

#include "grading/tool/files.h"

/* Positive if `a` is the newer, negative if `b` is, and 0 if nothing tells. */
int compare_ages(const File *a, const File *b);

#endif
