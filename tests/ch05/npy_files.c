/* Uses nothing of sort_npy's own reading or writing. */
#include "tests/ch05/npy_files.h"

#include "common/lab/backend.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

const char *scratch_path(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("SCRATCH"), name);
    return path;
}

/* Of a GPU's two copies, only the one that users run can find its twin. */
const char *sort_npy_path(void)
{
    return backend_is_simulator() ? "build/sim/ch05_overlap_sort/sort_npy"
                                  : "ch05_overlap_sort/sort_npy";
}

void save_npy(const char *name, const char *dtype, bool fortran_order, const char *shape,
              const void *data, size_t bytes)
{
    char dictionary[118];
    snprintf(dictionary, sizeof dictionary, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }",
             dtype, fortran_order ? "True" : "False", shape);
    FILE *file = fopen(scratch_path(name), "wb");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, dictionary);
    fwrite(data, 1, bytes, file);
    ck_assert_int_eq(fclose(file), 0);
}

Outcome in_scratch(const char *command)
{
    return shell("S=\"$PWD/%s\"; cd \"$SCRATCH\" && %s", sort_npy_path(), command);
}

void assert_succeeds(const char *command)
{
    Outcome outcome = in_scratch(command);
    ck_assert_status(outcome, 0);
}
