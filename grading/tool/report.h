/* Results as text, TAP and Gradescope's JSON. What a learner's program printed is always indented
 * or quoted, so it cannot pass for a line of ours. */
#ifndef GRADING_TOOL_REPORT_H
#define GRADING_TOOL_REPORT_H

#include "grading/tool/attempt.h"

#include <stdio.h>

int points_won(const Attempt *attempts, int count);
int points_possible(const Attempt *attempts, int count);

/* For the instructor: why points were lost, and any doubt about the file. NULL if all is well. */
char *note_on(const Attempt *attempt);

/* Which file was graded and what was passed over, in whole lines. */
char *files_behind(const Attempt *attempt);

void report_line(FILE *out, const Attempt *attempt);
void report_detail(FILE *out, const Attempt *attempt);
void report_lines(FILE *out, const char *margin, const char *text);
void report_score(FILE *out, const Attempt *attempts, int count);
void report_tap(FILE *out, const Attempt *attempt, int number);
void report_json(FILE *out, const Attempt *attempts, int count, long seed);

#endif
