/* Judges one answer: copies it into a work folder, builds it there, and runs it.
 *
 * Under grading/with-guards the folder is a fresh one in $ARENA. A learner's own is kept in build/,
 * so that an answer that has not changed is not compiled again. */
#ifndef GRADING_TOOL_VERDICT_H
#define GRADING_TOOL_VERDICT_H

#include "grading/tool/answer.h"

typedef struct {
    bool built, passed;
    bool was_stopped; /* by a signal or a time limit, which need not happen twice */
    int points;
    const char *summary; /* a few words */
    const char *output;  /* whole lines */
} Verdict;

Verdict judge_answer(const Exercise *exercise, const Answer *answer, long seed);

#endif
