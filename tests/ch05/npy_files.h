/* Files for sort_npy, and commands that run it, in the suite's scratch folder. */
#ifndef TESTS_CH05_NPY_FILES_H
#define TESTS_CH05_NPY_FILES_H

#include "tests/support/test.h"

#include <stdbool.h>

/* Valid until the next call. */
const char *scratch_path(const char *name);

const char *sort_npy_path(void);

/* Lays the file out byte for byte as numpy.save does. */
void save_npy(const char *name, const char *dtype, bool fortran_order, const char *shape,
              const void *data, size_t bytes);

/* The command finds sort_npy in $S. */
Outcome in_scratch(const char *command);
void assert_succeeds(const char *command);

#endif
