/* Finds a student's answers among whatever they handed in. Nothing else of theirs is ever used. */
#include "grading/tool/grader.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(name + length - ending_length, ending) == 0;
}

/* Browsers and course sites add to a name: "alice_17_1a_global_index (1).cu". */
static bool could_answer(const char *file_name, const Exercise *exercise)
{
    return strcasestr(file_name, exercise->name) && ends_with(file_name, ".cu");
}

/* Of several copies, take one that was worked on; then the one with the exact name; then the one in
 * exercises/; then the shallowest. Never take the copy that `make grade` leaves in build/. */
static int merit(const FTSENT *file, const Exercise *exercise)
{
    bool worked_on = !same_contents(file->fts_path, exercise->starter);
    bool cached = strstr(file->fts_path, "/build/grading/work/") != NULL;
    bool exact = file->fts_namelen == strlen(exercise->name) + strlen(".cu");
    bool in_place = strcmp(file->fts_parent->fts_name, "exercises") == 0;
    return cached ? 0 : 8000 + 4000 * worked_on + 2000 * exact + 1000 * in_place - file->fts_level;
}

static void consider(const FTSENT *file, Attempt *attempt, int *best)
{
    int score = merit(file, attempt->exercise);
    if (score == 0) return;
    const char *starter = attempt->exercise->starter;
    if (attempt->answer && !same_contents(attempt->answer, file->fts_path) &&
        !same_contents(attempt->answer, starter) && !same_contents(file->fts_path, starter))
        attempt->note = "several different copies";
    if (score <= *best) return;
    *best = score;
    free(attempt->answer);
    attempt->answer = text_of("%s", file->fts_path);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_archive(const char *name)
{
    static const char *const endings[] = {".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (ends_with(name, endings[i])) return true;
    return false;
}

void find_answers(const char *folder, const Exercise *exercises, int count, Attempt *attempts)
{
    int *best = zeroed(count, sizeof *best);
    for (int i = 0; i < count; i++) attempts[i] = (Attempt){.exercise = &exercises[i]};

    /* No link inside is followed: it could point at a solution, or at another student's work. */
    FTS *tree = fts_open((char *[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    if (!tree) die("cannot read %s: %s", folder, strerror(errno));
    char *why_missing = NULL;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP); /* .git, and the ._NAME files that macOS adds */
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS)
            why_missing = "missing, but a folder cannot be read";
        else if (entry->fts_info == FTS_F && is_archive(entry->fts_name))
            why_missing = "missing, but there is an archive to unpack";
        else if (entry->fts_info == FTS_F)
            for (int i = 0; i < count; i++)
                if (could_answer(entry->fts_name, &exercises[i]))
                    consider(entry, &attempts[i], &best[i]);
    }
    fts_close(tree);
    for (int i = 0; i < count; i++)
        if (!attempts[i].answer) attempts[i].note = why_missing;
    free(best);
}
