/* For every exercise of $CHAPTER: both solutions pass, and the starter and each wrong answer fail
 * for the reason that wrong.txt gives. docs/teaching.md describes that file. */
#include "tests/support/test.h"

#include <glob.h>
#include <regex.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static glob_t folders;

static Outcome grade(const char *folder, const char *file, const char *edits)
{
    setenv("EDITS", edits, 1);
    return shell("sed \"$EDITS\" %s/%s | SEED=${SEED:-1} tests/exercises/try %s", folder, file,
                 strrchr(folder, '/') + 1);
}

static bool matches(const char *text, const char *pattern)
{
    regex_t regex;
    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

START_TEST(solution_passes_and_is_explained)
{
    Outcome outcome = grade(folders.gl_pathv[_i], "solution.cu", "");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "Our solution: tests/exercises/");
}
END_TEST

START_TEST(second_solution_passes)
{
    Outcome outcome = grade(folders.gl_pathv[_i], "second.cu", "");
    ck_assert_status(outcome, 0);
}
END_TEST

static void check_wrong_answer(const char *folder, const char *paragraph)
{
    char title[200], says[200];
    ck_assert_msg(sscanf(paragraph, "# %199[^\n] # says: %199[^\n]", title, says) == 2,
                  "%s/wrong.txt: cannot read:\n%s", folder, paragraph);
    bool is_starter = strcmp(title, "the starter") == 0;
    Outcome outcome = grade(folder, is_starter ? "starter.cu" : "solution.cu", paragraph);
    ck_assert_msg(outcome.status == 1 && matches(outcome.output, says) &&
                      matches(outcome.output, "\\| trying "),
                  "%s: \"%s\" must compile, and fail with \"%s\":\n%.3000s", folder, title, says,
                  outcome.output);
}

START_TEST(starter_and_wrong_answers_fail)
{
    const char *folder = folders.gl_pathv[_i];
    char *text = strdup(shell("cat %s/wrong.txt", folder).output);
    ck_assert_msg(strstr(text, "# the starter\n"), "%s/wrong.txt leaves out the starter", folder);
    int count = 0;
    for (char *paragraph = text, *end; paragraph; paragraph = end ? end + 2 : NULL, count++) {
        end = strstr(paragraph, "\n\n");
        if (end) end[1] = '\0';
        check_wrong_answer(folder, paragraph);
    }
    free(text);
    ck_assert_msg(count >= 3, "%s needs two wrong answers besides the starter", folder);
    ck_assert_int_eq(shell("test -s %s/hints.txt", folder).status, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    char pattern[300];
    snprintf(pattern, sizeof pattern, "tests/exercises/%s/*",
             getenv("CHAPTER") ? getenv("CHAPTER") : "*");
    glob(pattern, GLOB_ONLYDIR, NULL, &folders);
    int count = (int)folders.gl_pathc;
    tcase_add_loop_test(tests, solution_passes_and_is_explained, 0, count);
    tcase_add_loop_test(tests, second_solution_passes, 0, count);
    tcase_add_loop_test(tests, starter_and_wrong_answers_fail, 0, count);
}
