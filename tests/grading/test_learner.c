/* A learner's commands, in a handout that is unpacked and built in a folder of its own. */
#include "tests/support/test.h"

#include <stdlib.h>

#define IN_COURSE "top=$PWD; cd \"$SCRATCH/my course\" && "
#define FIRST "ch01_grid_block_thread/exercises/1a_global_index.cu"
#define SECOND "ch01_grid_block_thread/exercises/1b_vector_add.cu"
#define SOLUTIONS "\"$top\"/tests/exercises/ch01_grid_block_thread"

static void unpack_handout(void)
{
    Outcome outcome = shell(
        "EX='1a,vector_add 3a_atomic_count' grading/pack handout \"$SCRATCH/handout.tar.gz\" &&"
        "top=$PWD && cd \"$SCRATCH\" && tar -xzf handout.tar.gz && mv cuda-course 'my course' &&"
        "cd 'my course' && mkdir build && { [ ! -d \"$top/build/deps\" ] ||"
        "ln -s \"$top/build/deps\" build/deps; } && make grader");
    ck_assert_status(outcome, 0);
}

static void start_afresh(void)
{
    Outcome outcome = shell(IN_COURSE "rm -rf ch*/exercises/* && for name in 1a 1b 3a; do "
                                      "EX=$name grading/coach reset; done");
    ck_assert_status(outcome, 0);
}

START_TEST(handout_holds_the_chosen_starters_and_no_answers)
{
    Outcome outcome = shell("tar -tzf \"$SCRATCH/handout.tar.gz\" | grep 'exercises/.*[^/]$' |"
                            "sed 's|.*/||' | LC_ALL=C sort -u | tr '\\n' ' '");
    ck_assert_str_eq(outcome.output, "1a_global_index.cu 1b_vector_add.cu 3a_atomic_count.cu "
                                     "check.c hints.txt starter.cu ");
}
END_TEST

START_TEST(grade_shows_progress_and_one_failure_costs_one_exercise)
{
    Outcome outcome =
        shell(IN_COURSE "echo oops >" FIRST " && cp " SOLUTIONS "/1b*/solution.cu " SECOND
                        " && make -s grade SEED=7 2>/dev/null");
    ck_assert_status(outcome, 2);
    ck_assert_str_eq(outcome.output, "seed 7: add SEED=7 to get the same inputs again\n"
                                     "FAIL  1a_global_index            does not compile\n"
                                     "pass  1b_vector_add\n"
                                     "FAIL  3a_atomic_count            not started\n"
                                     "next: make grade EX=1a_global_index, or make watch\n"
                                     "score: 1/3\n");

    outcome =
        shell(IN_COURSE "rm " FIRST " && make grade EX=ch01 TAP=1 2>/dev/null | grep -v '^#'");
    ck_assert_str_eq(outcome.output,
                     "TAP version 13\n1..2\nnot ok 1 - 1a_global_index\nok 2 - 1b_vector_add\n");

    /* A pass is not remembered for a file that has changed, even if its time has not. */
    outcome = shell(IN_COURSE "touch -r " SECOND " then && sed -i 's/a\\[i\\] +/a[i] -/' " SECOND
                              " && touch -r then " SECOND " && EX=1b build/bin/grade");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, "Wrong result: sum[");
}
END_TEST

START_TEST(a_report_names_the_learners_file)
{
    Outcome outcome = shell(IN_COURSE "make grade EX=vector_add");
    ck_assert_says(outcome, "| " SECOND ":");
    ck_assert_says(outcome, "sum[i] = a[i] + b[i];");
}
END_TEST

START_TEST(inputs_are_fresh_unless_a_seed_is_given)
{
    Outcome outcome = shell(IN_COURSE "sed -i 's/if (i < n) .*//' " FIRST " && export EX=1a &&"
                                      "run() { build/bin/grade | grep Wrong; } &&"
                                      "[ \"$(SEED=5 run)\" = \"$(SEED=5 run)\" ] &&"
                                      "[ \"$( (run; run; run; run) | sort -u | wc -l)\" -gt 1 ]");
    ck_assert_status(outcome, 0);
}
END_TEST

START_TEST(bad_settings_are_named)
{
    Outcome outcome = shell(IN_COURSE "EX=nonesuch build/bin/grade");
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "no exercise or chapter is called \"nonesuch\"");
    outcome = shell(IN_COURSE "SEED=x build/bin/grade");
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "SEED must be a whole number");
    outcome = shell(IN_COURSE "make reset");
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "name one exercise");
}
END_TEST

START_TEST(hints_come_one_at_a_time)
{
    Outcome outcome = shell(IN_COURSE "make hint EX=1a");
    ck_assert_says(outcome, "Hint 1:");
    ck_assert_ptr_null(strstr(outcome.output, "Hint 2:"));
    outcome = shell(IN_COURSE "make hint EX=1a");
    ck_assert_says(outcome, "Hint 2:");
    ck_assert_ptr_null(strstr(outcome.output, "Hint 3:"));
}
END_TEST

START_TEST(watch_regrades_on_a_save_and_moves_on)
{
    Outcome outcome = shell(
        IN_COURSE "{ EX=ch01 timeout 200 grading/coach watch >log 2>&1 & } &&"
                  "see() { until grep -qs \"$1\" log; do kill -0 $! || exit; sleep 0.1; done; } &&"
                  "see 'save.*1a_' && cp " SOLUTIONS "/1a*/solution.cu " FIRST " &&"
                  "see 'save.*1b_' && cp " SOLUTIONS "/1b*/solution.cu " SECOND " &&"
                  "wait $! && cat log");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "All of them pass.");
}
END_TEST

/* This one is last, as it removes the build. */
START_TEST(reset_and_clean_lose_no_work)
{
    Outcome outcome = shell(IN_COURSE "echo one >" FIRST " && make reset EX=1a &&"
                                      "cmp " FIRST " " SOLUTIONS "/1a*/starter.cu &&"
                                      "echo two >" FIRST " && make reset EX=1a &&"
                                      "echo three >" FIRST " && make clean");
    ck_assert_status(outcome, 0);
    ck_assert_str_eq(shell(IN_COURSE "cat " FIRST "*").output, "three\none\ntwo\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, unpack_handout, NULL);
    tcase_add_checked_fixture(tests, start_afresh, NULL);
    tcase_add_test(tests, handout_holds_the_chosen_starters_and_no_answers);
    tcase_add_test(tests, grade_shows_progress_and_one_failure_costs_one_exercise);
    tcase_add_test(tests, a_report_names_the_learners_file);
    tcase_add_test(tests, inputs_are_fresh_unless_a_seed_is_given);
    tcase_add_test(tests, bad_settings_are_named);
    tcase_add_test(tests, hints_come_one_at_a_time);
    tcase_add_test(tests, watch_regrades_on_a_save_and_moves_on);
    tcase_add_test(tests, reset_and_clean_lose_no_work);
}
