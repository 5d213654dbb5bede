/* The runtime's rooms use each other one way only. */
#include "tests/support/test.h"

#define CHECK_ROOMS "tests/sim/check-rooms "
#define OBJECTS " build/host/cusim/runtime"

START_TEST(no_room_uses_a_later_one)
{
    Outcome run = shell(CHECK_ROOMS "cusim/runtime" OBJECTS);
    ck_assert_status(run, 0);
}
END_TEST

/* With the names of two rooms swapped, their real dependencies point the wrong way. */
START_TEST(a_backward_use_is_named)
{
    shell("cp -R cusim/runtime \"$SCRATCH/c\" && cp -R" OBJECTS " \"$SCRATCH/o\"");
    for (const char *tree = "co"; *tree; tree++)
        shell("cd \"$SCRATCH/%c\" && mv base x && mv memory base && mv x memory", *tree);
    Outcome run = shell(CHECK_ROOMS "\"$SCRATCH/c\" \"$SCRATCH/o\"");
    ck_assert_status(run, 1);
    ck_assert_says(run, "base/region.c uses zeroed, but memory is a later room");
    ck_assert_says(run, "base/region.c includes memory");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_room_uses_a_later_one);
    tcase_add_test(tests, a_backward_use_is_named);
}
