/* A suite that forgot its tests, for test_counting.c. */
#include "tests/support/test.h"

void add_tests(TCase *tests)
{
    (void)tests;
}
