/* Pairs the students of a download with the rows of a roster. */
#ifndef GRADING_TOOL_MATCHING_H
#define GRADING_TOOL_MATCHING_H

#include "grading/tool/roster.h"
#include "grading/tool/students.h"

/* Leaves one student for each row, in the roster's order, and then whoever matched no row. Work
 * that could be either of two people's goes to neither, and their rows get no student. */
void match_roster(Students *students, const Roster *roster);

#endif
