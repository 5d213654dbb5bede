/* Temporary files, and the renames that put them in place or take them back. */
#include "ch05_overlap_sort/npy/outputs.h"

#include "ch05_overlap_sort/lib/basics.h"
#include "ch05_overlap_sort/npy/host/signals.h"
#include "common/errors.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_OUTPUTS = 2,
    PATH_SIZE = 2 * PATH_MAX,
    WRITE_BYTES = 16 << 20, /* between two looks for a signal */
};

struct Output {
    const char *name;     /* as the user gave it */
    char path[PATH_SIZE]; /* with links followed */
    char temporary[PATH_SIZE + 32], backup[PATH_SIZE + 64];
    mode_t mode;
    int file;
    bool replaces;
};

static Output outputs[MOST_OUTPUTS];
static int output_count, temporary_count;

static void cannot_write(const Output *output)
{
    die("cannot write %s: %s", output->name, strerror(errno));
}

static void remove_temporaries(void)
{
    for (int i = 0; i < temporary_count; i++) unlink(outputs[i].temporary);
}

static void stop_if_interrupted(void)
{
    if (!signal_has_come()) return;
    remove_temporaries();
    signal_obey();
    exit(1);
}

/* Finds the file that the name stands for, and returns the permissions that it should get. */
static mode_t locate(Output *output)
{
    struct stat old;
    output->replaces = stat(output->name, &old) == 0;
    if (output->replaces) {
        if (!S_ISREG(old.st_mode)) die("cannot write %s: it is not a regular file", output->name);
        if (access(output->name, W_OK) != 0 || !realpath(output->name, output->path))
            cannot_write(output);
        return old.st_mode & 0777;
    }
    const char *slash = strrchr(output->name, '/');
    const char *file_name = slash ? slash + 1 : output->name;
    if (errno != ENOENT || !*file_name) cannot_write(output);

    char copy[PATH_SIZE], folder[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", output->name);
    if (!realpath(dirname(copy), folder)) cannot_write(output);
    snprintf(output->path, sizeof output->path, "%s/%s", folder, file_name);
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

Output *output_plan(const char *path)
{
    Output *output = &outputs[output_count++];
    output->name = path;
    output->mode = locate(output);
    if (output_count > 1 && strcmp(output->path, outputs[0].path) == 0)
        die("both outputs are the same file, %s", path);

    /* In the same folder, since rename cannot cross from one file system to another. */
    memcpy(output->temporary, output->path, sizeof output->path);
    char *file_name = strrchr(output->temporary, '/') + 1;
    *file_name = '\0';
    if (access(output->temporary, W_OK | X_OK) != 0) cannot_write(output);
    stpcpy(file_name, ".sort_npy-XXXXXX");
    return output;
}

void outputs_begin(void)
{
    signals_put_off();
    atexit(remove_temporaries);
    for (int i = 0; i < output_count; i++) {
        Output *output = &outputs[i];
        output->file = mkstemp(output->temporary);
        if (output->file < 0) cannot_write(output);
        temporary_count++;
        fchmod(output->file, output->mode); /* some file systems have no permissions: no failure */
        stpcpy(stpcpy(output->backup, output->temporary), ".old");
    }
}

void output_write(Output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        stop_if_interrupted();
        ssize_t written =
            write(output->file, (const char *)bytes + done, smaller(size - done, WRITE_BYTES));
        if (written < 0) cannot_write(output);
        done += (size_t)written;
    }
}

static bool put_in_place(const Output *output)
{
    if (output->replaces && rename(output->path, output->backup) != 0) return false;
    return rename(output->temporary, output->path) == 0;
}

static void take_back(const Output *output)
{
    if (output->replaces)
        rename(output->backup, output->path);
    else
        unlink(output->path);
}

void outputs_commit(void)
{
    /* A file that replaces another must be on the disk first, or a power cut could lose both. */
    for (int i = 0; i < output_count; i++)
        if ((outputs[i].replaces && fsync(outputs[i].file) != 0) || close(outputs[i].file) != 0)
            cannot_write(&outputs[i]);

    stop_if_interrupted(); /* for the last time: stopping between two renames would leave half */
    for (int i = 0; i < output_count; i++) {
        if (put_in_place(&outputs[i])) continue;
        int cause = errno;
        if (outputs[i].replaces) take_back(&outputs[i]);
        for (int earlier = 0; earlier < i; earlier++) take_back(&outputs[earlier]);
        errno = cause;
        cannot_write(&outputs[i]);
    }
    for (int i = 0; i < output_count; i++)
        if (outputs[i].replaces) unlink(outputs[i].backup);
    temporary_count = 0;
}
