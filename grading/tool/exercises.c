/* Finds the exercises. Each is a folder tests/exercises/LESSON/NAME/ that holds a check.c, where
 * LESSON is a chapter, such as ch03_sync, or a side lesson, such as ch03_sync/tuning. */
#include "grading/tool/grader.h"

#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

static int read_points(const char *folder)
{
    size_t length;
    char *path = text_of("%s/points", folder), *text = read_file(path, &length), *end = "";
    long points = text ? strtol(text, &end, 10) : 1;
    if (points < 1 || points > 1000 || end[strspn(end, " \r\n")])
        die("%s must hold one whole number from 1 to 1000", path);
    free(path);
    free(text);
    return (int)points;
}

static Exercise describe(char *check_path)
{
    Exercise exercise = {.folder = text_of("%s", dirname(check_path))};
    exercise.name = text_of("%s", strrchr(exercise.folder, '/') + 1);
    exercise.chapter = text_of("%s", dirname(check_path) + strlen("tests/exercises/"));
    exercise.file = text_of("%s/exercises/%s.cu", exercise.chapter, exercise.name);
    exercise.starter = text_of("%s/starter.cu", exercise.folder);
    exercise.points = read_points(exercise.folder);
    return exercise;
}

/* "1a_global_index" is named by itself, by "1a" and by "global_index". */
static bool names(const char *word, const char *whole)
{
    size_t number = strcspn(whole, "_");
    return strcmp(word, whole) == 0 || (whole[number] && strcmp(word, whole + number + 1) == 0) ||
           (strlen(word) == number && strncmp(word, whole, number) == 0);
}

static bool chooses(const char *word, const Exercise *exercise)
{
    const char *slash = strrchr(exercise->chapter, '/');
    return names(word, exercise->name) || names(word, slash ? slash + 1 : exercise->chapter) ||
           strcmp(word, exercise->chapter) == 0 || strcmp(word, exercise->file) == 0 ||
           strcmp(word, strrchr(exercise->file, '/') + 1) == 0;
}

Exercise *choose_exercises(int *count)
{
    glob_t found = {0};
    glob("tests/exercises/*/*/check.c", 0, NULL, &found);
    glob("tests/exercises/*/*/*/check.c", GLOB_APPEND, NULL, &found);
    if (found.gl_pathc == 0)
        die("there are no exercises here. Run this from the top of the course.");
    int total = (int)found.gl_pathc;
    Exercise *exercises = zeroed(total, sizeof *exercises);
    for (int i = 0; i < total; i++) exercises[i] = describe(found.gl_pathv[i]);
    globfree(&found);

    bool *chosen = zeroed(total, sizeof *chosen), any_word = false;
    char *words = text_of("%s", setting("EX") ? setting("EX") : "");
    for (char *word = strtok(words, " ,"); word; word = strtok(NULL, " ,")) {
        bool known = false;
        for (int i = 0; i < total; i++)
            if (chooses(word, &exercises[i])) chosen[i] = known = any_word = true;
        if (!known) die("no exercise or chapter is called \"%s\". `make list` names them.", word);
    }
    *count = 0;
    for (int i = 0; i < total; i++)
        if (chosen[i] || !any_word) exercises[(*count)++] = exercises[i];
    free(words);
    free(chosen);
    return exercises;
}
