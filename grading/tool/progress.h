/* What lets an interrupted run go on. Until a class is finished, GRADES/unfinished/ holds the seed
 * and each verdict so far. A verdict is filed under a hash of all that it rests on, so an answer or
 * a check that has changed since is graded afresh, and equal answers are graded once. */
#ifndef GRADING_TOOL_PROGRESS_H
#define GRADING_TOOL_PROGRESS_H

#include "grading/tool/verdict.h"

/* Returns the seed: $SEED, or that of the interrupted run, or a new one. */
long start_progress(const char *grades);

Verdict judge_or_recall(const Exercise *exercise, const Answer *answer, long seed);

/* From now on the folder is finished, and is never written to again. */
void end_progress(void);

#endif
