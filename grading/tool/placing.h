/* Decides which of a student's files answers which exercise. */
#ifndef GRADING_TOOL_PLACING_H
#define GRADING_TOOL_PLACING_H

#include "grading/tool/attempt.h"

/* Gives an attempt, not yet graded, for each chosen exercise. Knowing all the others keeps an
 * answer to one of them from being taken for a stray file. Both need their entries. */
Attempt *place_files(Files *files, Exercises chosen, Exercises all);

#endif
