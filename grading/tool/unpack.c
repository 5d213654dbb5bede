#include "grading/tool/unpack.h"

#include "grading/tool/process.h"
#include "grading/tool/support.h"
#include "grading/tool/text.h"
#include "grading/tool/zip_names.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BAD_ARCHIVE = 1 }; /* grading/unpack's exit status */

static char *scratch;

static void remove_scratch(void)
{
    remove_folder(scratch);
}

/* with-guards removes the arena however the grader ends. Only we can enter this part of it. */
static void make_scratch(void)
{
    const char *place = setting("ARENA") ? setting("ARENA") : setting("TMPDIR");
    scratch = text_of("%s/unpacked-XXXXXX", place ? place : "/tmp");
    if (!mkdtemp(scratch)) die("cannot make %s: %s", scratch, strerror(errno));
    atexit(remove_scratch);
}

bool is_archive(const char *name)
{
    static const char *const endings[] = {".zip", ".tar", ".gz", ".tgz", ".bz2",
                                          ".xz",  ".zst", ".7z", ".rar"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (ends_with(name, endings[i])) return true;
    return false;
}

Unpacked unpack(const char *archive, Limits limits)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_scratch);
    Unpacked result = {text_of("%s/XXXXXX", scratch), NULL};
    if (!mkdtemp(result.folder)) die("cannot make %s: %s", result.folder, strerror(errno));

    char megabytes[24], files[24];
    snprintf(megabytes, sizeof megabytes, "%ld", limits.megabytes);
    snprintf(files, sizeof files, "%ld", limits.files);
    char *mended = text_of("%s.zip", result.folder);
    char *source = mend_zip_names(archive, mended) ? mended : (char *)archive;
    Process process = run_process(
        (char *[]){"grading/unpack", source, result.folder, megabytes, files, NULL}, "");
    remove(mended);
    free(mended);
    if (process.status > BAD_ARCHIVE) die("cannot unpack %s: %s", archive, process.output);
    if (process.status == BAD_ARCHIVE)
        result.trouble = text_of("%.*s", (int)strcspn(process.output, "\n"), process.output);
    free(process.output);
    return result;
}
