#include "common/lab/output.h"

#include "common/errors.h"

#include <errno.h>
#include <string.h>

FILE *output_open(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) die("cannot write %s: %s", path, strerror(errno));
    return file;
}

void output_close(FILE *file, const char *path)
{
    if (ferror(file) | fclose(file)) die("cannot write %s: %s", path, strerror(errno));
}
