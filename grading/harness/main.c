/* The main() of every exercise's suite. Its argument is the seed. It stops at the first failure.
 *
 * The learner's code is part of this program, and can print anything or exit with any status. So
 * neither counts as a pass. The grader sends a random password, and a pass is that password coming
 * back, which happens only once every test has run to its end. */
#include "grading/harness/internal.h"

#include "common/lab/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PASSWORD_FD = 3, SIZES = 12 };

uint64_t random_state;
bool at_largest_size;

static char password[64];
static int tests_started, tests_finished;

static void take_password(void)
{
    if (read(PASSWORD_FD, password, sizeof password - 1) > 0) close(PASSWORD_FD);
}

/* This runs before any constructor, so the pipe is empty before the learner's code can look. */
__attribute__((section(".preinit_array"), used)) static void (*run_first)(void) = take_password;

/* Either side of a warp and of a block, then two sizes that cannot be known beforehand. */
static int size_of_test(int test)
{
    static const int fixed[SIZES - 2] = {5, 1, 2, 31, 32, 33, 255, 256, 257, 1025};
    if (test < SIZES - 2) return fixed[test];
    if (test == SIZES - 2) return random_int(2000, 5000);
    return (backend_is_simulator() ? 100000 : 1 << 24) + 2 * random_int(0, 1000) + 1;
}

START_TEST(at_each_size)
{
    if (tests_started > tests_finished) return;
    tests_started++;
    at_largest_size = _i == SIZES - 1;
    int n = size_of_test(_i);
    printf("trying n = %d\n", n);
    check_answer(n);
    if (at_largest_size && !backend_is_simulator()) draw_timeline(ROW_PER_ENGINE);
    release_buffers();
    tests_finished++;
}
END_TEST

/* A test that was cut short leaves its buffers behind, and those are not the learner's leaks. */
static void excuse_leaks(void)
{
    if (tests_finished < SIZES) unsetenv("CUSIM_LEAKS");
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash loses none of what was printed */
    random_state = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    if (!backend_is_simulator()) backend_start(argv, false);
    atexit(excuse_leaks);

    Suite *suite = suite_create("exercise");
    TCase *tests = tcase_create("sizes");
    tcase_add_loop_test(tests, at_each_size, 0, SIZES);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run(runner, "exercise", "sizes", CK_SILENT);

    if (srunner_ntests_failed(runner) > 0) printf("%s\n", tr_msg(srunner_failures(runner)[0]));
    if (tests_finished < SIZES) return 1;
    srunner_free(runner);
    printf("%s", password);
    fflush(stdout);
    return 0;
}
