/* Each chapter's small program, as its reader meets it: copied out of the checkout, built by the
 * command in its opening comment, and then broken in each way that its lesson suggests. */
#include "tests/lessons/breakages.h"
#include "tests/support/test.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *const CHAPTERS[] = {"ch01_grid_block_thread", "ch02_memcpy", "ch03_sync",
                                       "ch04_streams", "ch05_overlap_sort"};

/* The five files, and nothing else, in $SCRATCH/copy. */
static void copy_out(const char *chapter)
{
    Outcome outcome = shell("rm -rf \"$SCRATCH/copy\" && mkdir \"$SCRATCH/copy\" && cp --parents "
                            "%s/main.c %s/kernels.cu %s/kernels.h common/errors.h common/timer.h "
                            "\"$SCRATCH/copy\"",
                            chapter, chapter, chapter);
    ck_assert_status(outcome, 0);
}

static void build_copy(const char *chapter, const char *compiler)
{
    Outcome comment = shell("sed -n '1,/\\*\\//s/^ \\*  *nvcc //p' %s/main.c", chapter);
    ck_assert_says(comment, "main.c kernels.cu");
    char *arguments = strdup(comment.output);
    Outcome outcome = shell("cd \"$SCRATCH/copy/%s\" && %s %s", chapter, compiler, arguments);
    free(arguments);
    ck_assert_status(outcome, 0);
}

static Outcome run_copy(const char *chapter)
{
    return shell("cd \"$SCRATCH/copy/%s\" && CUSIM_STRICT=1 ./main", chapter);
}

static void expect_right(Outcome outcome)
{
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "are right.");
}

/* rules.mk passes on what make has found. */
static bool have(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

START_TEST(copy_builds_and_runs_with_cusim)
{
    copy_out(CHAPTERS[_i]);
    build_copy(CHAPTERS[_i], "\"$CUSIM\"");
    expect_right(run_copy(CHAPTERS[_i]));
}
END_TEST

START_TEST(copy_builds_with_nvcc_and_runs_or_says_why_not)
{
    copy_out(CHAPTERS[_i]);
    build_copy(CHAPTERS[_i], "$TESTED_NVCC");
    Outcome outcome = run_copy(CHAPTERS[_i]);
    if (have("TESTED_GPU")) {
        expect_right(outcome);
    } else {
        ck_assert_status(outcome, 1);
        ck_assert_says(outcome, "With no GPU, build with cusim");
    }
}
END_TEST

START_TEST(programs_from_make_run_with_no_gpu)
{
    Outcome outcome = shell("CUDA_VISIBLE_DEVICES= %s/main", CHAPTERS[0]);
    expect_right(outcome);
    ck_assert_says(outcome, "All times are modelled");
    outcome = shell("CUDA_VISIBLE_DEVICES= %s/run --n 1000", CHAPTERS[0]);
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "All times are modelled");
}
END_TEST

START_TEST(each_breakage_gets_the_error_that_the_lesson_shows)
{
    const char *chapter = CHAPTERS[_i];
    Breakage breakages[MOST_BREAKAGES];
    int count = breakages_read(chapter, breakages);
    ck_assert_int_ge(count, 2);
    for (int i = 0; i < count; i++) {
        copy_out(chapter);
        breakage_apply(&breakages[i], chapter);
        build_copy(chapter, "\"$CUSIM\"");
        Outcome outcome = run_copy(chapter);
        ck_assert_says(outcome, breakages[i].error);
        ck_assert_int_ne(outcome.status, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, copy_builds_and_runs_with_cusim, 0, COUNT(CHAPTERS));
    tcase_add_test(tests, programs_from_make_run_with_no_gpu);
    tcase_add_loop_test(tests, each_breakage_gets_the_error_that_the_lesson_shows, 0,
                        COUNT(CHAPTERS));
    if (have("TESTED_NVCC"))
        tcase_add_loop_test(tests, copy_builds_with_nvcc_and_runs_or_says_why_not, 0,
                            have("TESTED_GPU") ? COUNT(CHAPTERS) : 1);
    else
        skip_test("copies built with nvcc", "there is no CUDA toolkit");
    if (!have("TESTED_GPU")) skip_test("copies run on a GPU", "there is no GPU");
}
