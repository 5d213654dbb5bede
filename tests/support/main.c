/* The main() of every suite. Its argument, if any, is the file that gets the counts. */
#include "tests/support/test.h"

#include <stdio.h>

static int skipped;

void skip_test(const char *name, const char *reason)
{
    printf("skipped %s: %s\n", name, reason);
    fflush(stdout);
    skipped++;
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argv[0]);
    TCase *tests = tcase_create("all");
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int passed = srunner_ntests_run(runner) - failed;
    srunner_free(runner);
    if (passed + failed + skipped == 0) {
        puts("this suite has no tests");
        failed = 1;
    }

    FILE *counts = argc > 1 ? fopen(argv[1], "w") : stdout;
    if (!counts) return 1;
    fprintf(counts, "%d %d %d\n", passed, failed, skipped);
    return fflush(counts) != 0 || failed > 0;
}
