/* What the harness offers the author of an exercise: floats, sizes and stages. */
#include "tests/support/test.h"

#include <stdlib.h>

static Outcome run_check(const char *arguments, const char *edits)
{
    setenv("EDITS", edits, 1);
    return shell("tests/harness/run-check %s", arguments);
}

/* `passwords` is all that follows the line of stages. */
static const struct {
    const char *edits, *says, *passwords;
} answers[] = {
    {"", "Stages reached: right, free of races, fast.", "<1><2><3><whole>"},
    {"s/sum += \\(.*\\);/atomicAdd(sums + blockIdx.x, \\1);/", "Not reached: fast.", "<1><2>"},
    {"s/atomicAdd.*/sums[blockIdx.x] += sum;/", "global-race", "<1>"},
    /* A race at the first size, and a wrong result at the last. */
    {"s/atomicAdd.*/sums[blockIdx.x] += width > 99 ? 0 : sum;/", "Wrong result: sums[0]", ""},
    {"s/, sum);/, sum * 1.01f);/", "give or take", ""},
    {"s/, sum);/, sum + nanf(\"\"));/", "is nan", ""},
    {"/cudaMemset/d", "sums[0] was never written", ""},
    {"/<<</a cudaMemset((void *)matrix, 0, 4);", "matrix[0] was overwritten", ""},
};

START_TEST(stages_earn_their_passwords)
{
    Outcome outcome = run_check("row_sums right 'free of races' fast", answers[_i].edits);
    ck_assert_says(outcome, answers[_i].says);
    ck_assert_says(outcome, "Stages reached");
    ck_assert_str_eq(strchr(strstr(outcome.output, "Stages reached"), '\n') + 1,
                     answers[_i].passwords);
    ck_assert_int_eq(outcome.status == 0, _i == 0);
}
END_TEST

START_TEST(misspelt_stage_fails_the_solution)
{
    Outcome outcome = run_check("row_sums right quick", "");
    ck_assert_says(outcome, "trying width = 1, height = 40");
    ck_assert_says(outcome, "the stage \"quick\"");
    ck_assert_status(outcome, 1);
}
END_TEST

START_TEST(check_written_for_version_1_0_still_grades)
{
    Outcome outcome = run_check("version_1_0", "");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "<whole>");

    outcome = run_check("version_1_0", "/<<</{p;p}");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, "One launch is enough.");
    ck_assert_ptr_null(strstr(outcome.output, "<whole>"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, stages_earn_their_passwords, 0, COUNT(answers));
    tcase_add_test(tests, misspelt_stage_fails_the_solution);
    tcase_add_test(tests, check_written_for_version_1_0_still_grades);
}
