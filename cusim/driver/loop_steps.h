/* Finds the accesses that move through memory in even steps, as a[i] does and a[b[i]] does not.
 *
 * It runs the loop a few times with random values, and knows only the instructions that compilers
 * work out addresses with. Any other gives a new random value. Two pointers are taken not to point
 * at the same thing, so a step can be wrong: that may cost a check, but never changes a result. */
#ifndef CUSIM_LOOP_STEPS_H
#define CUSIM_LOOP_STEPS_H

#include "loop_path.h"

enum { UNEVEN = INT32_MIN };

/* Sets the step in bytes of each hook on the path, or UNEVEN. It holds from the second round on. */
void find_steps(CodeLines lines, const LoopPath *path, int steps[LONGEST_PATH]);

#endif
