/* Temporary files, and the renames that put them in place or take them back. */
#include "ch05_overlap_sort/npy/outputs.h"

#include "common/errors.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OUTPUTS = 2, PATH_SIZE = 2 * PATH_MAX };

struct Output {
    const char *name;     /* as the user gave it */
    char path[PATH_SIZE]; /* with links followed */
    char temporary[PATH_SIZE + 32], backup[PATH_SIZE + 64];
    int file;
    bool replaces;
};

static Output outputs[MOST_OUTPUTS];
static volatile sig_atomic_t output_count, committing;

static void cannot_write(const Output *output)
{
    die("cannot write %s: %s", output->name, strerror(errno));
}

static void remove_temporaries(void)
{
    for (int i = 0; i < output_count; i++) unlink(outputs[i].temporary);
}

static void interrupted(int signal_number)
{
    if (committing) return; /* the end is moments away, and stopping now would leave half of it */
    remove_temporaries();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void arrange_clean_up(void)
{
    atexit(remove_temporaries);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then shows as a failed write */
    const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], interrupted) == SIG_IGN) signal(signals[i], SIG_IGN); /* nohup */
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

Output *output_begin(const char *path)
{
    if (output_count == 0) arrange_clean_up();
    Output *output = &outputs[output_count];
    output->name = path;
    mode_t mode = locate(output);
    if (output_count > 0 && strcmp(output->path, outputs[0].path) == 0)
        die("both outputs are the same file, %s", path);

    /* In the same folder, since rename cannot cross from one file system to another. */
    memcpy(output->temporary, output->path, sizeof output->path);
    stpcpy(strrchr(output->temporary, '/'), "/.sort_npy-XXXXXX");
    output->file = mkstemp(output->temporary);
    if (output->file < 0) cannot_write(output);
    output_count++;
    fchmod(output->file, mode); /* some file systems have no permissions, which is no failure */
    stpcpy(stpcpy(output->backup, output->temporary), ".old");
    return output;
}

void output_write(Output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->file, (const char *)bytes + done, size - done);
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

    committing = true;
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
    output_count = 0;
}
