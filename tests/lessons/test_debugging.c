/* Chapter 4's advice on debugging works as it is written. */
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

START_TEST(four_stops_and_two_share_a_quarter)
{
    Outcome run = shell("tests/lessons/follow-debugging");
    char c[4][32];
    ck_assert_msg(sscanf(run.output, "c=%31s c=%31s c=%31s c=%31s", c[0], c[1], c[2], c[3]) == 4,
                  "%s", run.output);
    ck_assert_str_eq(c[0], c[3]);
    ck_assert_str_ne(c[0], c[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    if (system("command -v gdb >/dev/null") == 0)
        tcase_add_test(tests, four_stops_and_two_share_a_quarter);
    else
        skip_test("four_stops_and_two_share_a_quarter", "gdb is not installed");
}
