/* Every solution gives the right results on a real GPU. */
#include "tests/support/test.h"

#include <glob.h>
#include <libgen.h>
#include <stdlib.h>

static glob_t solutions;

START_TEST(solution_is_right_on_the_gpu)
{
    Outcome outcome = shell("build/gpu/%s/solution 1", dirname(solutions.gl_pathv[_i]));
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "Back end: GPU");
    ck_assert_says(outcome, "Your timeline");
}
END_TEST

void add_tests(TCase *tests)
{
    glob("tests/exercises/{*,*/*}/*/solution.cu", GLOB_BRACE, NULL, &solutions);
    if (getenv("SOLUTIONS_ON_GPU"))
        tcase_add_loop_test(tests, solution_is_right_on_the_gpu, 0, (int)solutions.gl_pathc);
    else
        skip_test("the exercises' solutions on a GPU", "there is no GPU");
}
