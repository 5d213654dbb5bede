/* An answer must leave its inputs as it found them: its caller may need them again. */
#ifndef GRADING_HARNESS_INPUTS_H
#define GRADING_HARNESS_INPUTS_H

#include "grading/harness/exercise.h"

/* `input` is n ints or floats, on the device or the host. `before` is a copy on the host. */
void expect_unchanged(const char *what, const void *input, const void *before, int n);

#endif
