/* The tuning lesson as a whole program. */
#include "tests/lessons/lesson.h"

#define RUN "$PROGRAMS/ch03_sync/tuning/run "

START_TEST(the_stencil_takes_any_radius_up_to_its_limit)
{
    Outcome outcome = shell(RUN "stencil --n 5000 --radius 7");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "needs an even radius");
    outcome = shell(RUN "stencil --n 5000 --radius 1024");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "3 four a thread");
    outcome = shell(RUN "stencil --radius 1025");
    ck_assert_status(outcome, 2);
}
END_TEST

START_TEST(the_product_takes_a_depth_and_accounts_for_cublas)
{
    Outcome outcome = shell(RUN "product --n 5000 --depth 76");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "80 x 76 times 76 x 80");
    ck_assert_says(outcome, "cuBLAS");
}
END_TEST

static const Mistake MISTAKES[] = {
    {"no-barrier", 66, "error: shared-race", "mistakes.cu"},
    {"no-halo", 66, "error: out-of-bounds", "tile[k] = in[first + k]"},
};

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_stencil_takes_any_radius_up_to_its_limit);
    tcase_add_test(tests, the_product_takes_a_depth_and_accounts_for_cublas);
    add_lesson_tests(tests,
                     (Lesson){"ch03_sync/tuning", "roofline", "banks", MISTAKES, COUNT(MISTAKES)});
}
