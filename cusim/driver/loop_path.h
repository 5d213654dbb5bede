/* Finds the way once round a simple loop in the host's assembly, for x86-64. */
#ifndef CUSIM_LOOP_PATH_H
#define CUSIM_LOOP_PATH_H

#include "blocks.h"

enum { LONGEST_PATH = 80 };

/* The instructions in the order in which they run, by their numbers as lines. */
typedef struct {
    size_t lines[LONGEST_PATH];
    int count;
} LoopPath;

/* The first instruction from this line on, or 0 if something that may be code comes before it. */
size_t next_instruction(CodeLines lines, size_t number);

/* The shortest way from a hook's call back to it that calls nothing but such hooks. Its count is 0
 * if there is none. */
LoopPath find_loop_path(CodeLines lines, size_t start);

#endif
