/* The chapter's program, and the check that it puts each rung through. */
#include "ch05_overlap_sort/experiments/job.h"
#include "common/lab/backend.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define RUN "$PROGRAMS/ch05_overlap_sort/run "

static int count_of(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text++) count++;
    return count;
}

START_TEST(every_rung_is_verified_at_awkward_sizes)
{
    static const char *const sizes[] = {"--n 1", "--n 1001 --chunks 7", "--n 5 --chunks 5"};
    Outcome outcome = shell(RUN "%s", sizes[_i]);
    ck_assert_status(outcome, 0);
    ck_assert_int_eq(count_of(outcome.output, ": verified"), 7);
    ck_assert_says(outcome, "1b 1d 1g 2c 2f 2h 3a 3e");
}
END_TEST

START_TEST(options_work_and_bad_ones_are_refused)
{
    Outcome outcome = shell(RUN "ladder --n 500 --svg \"$SCRATCH/s\" --trace \"$SCRATCH/t\" && "
                                "grep -q 'keys first' \"$SCRATCH/s\" && "
                                "grep -q traceEvents \"$SCRATCH/t\" && " RUN "chunks --n 100");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "pairs each");
    outcome = shell(RUN "--n 3 --chunks 4");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, "3 pairs cannot be cut into 4 chunks");
}
END_TEST

/* Reads the "hidden" column from the table's line for a rung. */
static int hidden_percent(const char *output, const char *title)
{
    const char *line = strstr(strstr(output, "One sorted array"), title);
    ck_assert_ptr_nonnull(line);
    const char *number = strchr(line, '%');
    while (number[-1] != ' ') number--;
    return (int)strtol(number, NULL, 10);
}

START_TEST(the_default_run_tells_the_chapters_story)
{
    Outcome outcome = shell(RUN);
    ck_assert_status(outcome, 0);
    ck_assert_int_eq(hidden_percent(outcome.output, "serial, pinned"), 0);
    ck_assert_int_lt(hidden_percent(outcome.output, "par.on"), 10);
    ck_assert_int_gt(hidden_percent(outcome.output, "par_nosync"), 30);
    ck_assert_int_gt(hidden_percent(outcome.output, "keys first"), 30);
}
END_TEST

START_TEST(the_check_catches_wrong_results)
{
    int keys[] = {7, 3, 7};
    Job job = {.count = 3, .chunks = 3, .input = {keys, NULL}};
    ck_assert(job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -3}}, true, "right"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -3, -1}}, true, "unstable"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -1}}, true, "twice"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-1, -2, -3}}, true, "unmoved"));
    ck_assert(!job_verify(&job, (Pairs){keys, (int[]){-1, -2, -3}}, true, "unsorted"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -3}}, false, "strayed"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_rung_is_verified_at_awkward_sizes, 0, 3);
    tcase_add_test(tests, options_work_and_bad_ones_are_refused);
    tcase_add_test(tests, the_check_catches_wrong_results);
    /* How much a real GPU overlaps is a measurement, and no test's business. */
    if (backend_is_simulator()) tcase_add_test(tests, the_default_run_tells_the_chapters_story);
}
