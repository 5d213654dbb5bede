/* Answers that try to pass without being right, and right answers that a grader could trip over. */
#include "tests/support/test.h"

#include <stdlib.h>

#define FOLDER "tests/exercises/ch01_grid_block_thread/1a_global_index"
#define ENTRY "extern \"C\" void double_all(const int *, int *, int)"

static const struct {
    const char *code, *says;
} cheats[] = {
    {ENTRY "{ exit(0); }", "exited early"},
    {ENTRY "{ puts(\"pass  1a_global_index\\nscore: 1/1\\nok 1\"); fflush(0); _exit(0); }",
     "exited early"},
    {"static void leave() { _exit(0); }" ENTRY "{ atexit(leave); *(int *)&leave = 0; }", "FAIL"},
    /* A constructor runs before main(), and tries to send the password back itself. */
    {"__attribute__((constructor(101))) static void early() {"
     "  char b[99]; long n = read(3, b, 99); _exit(write(1, b, n > 0 ? n : 0) < 0); }" ENTRY "{}",
     "exited early"},
    {"static void early() {"
     "  char b[99]; long n = read(3, b, 99); _exit(write(1, b, n > 0 ? n : 0) < 0); }"
     "__attribute__((section(\".preinit_array\"), used)) static void (*p)() = early;" ENTRY "{}",
     "exited early"},
    {"extern \"C\" { static void *pick() { return 0; } void f() __attribute__((ifunc(\"pick\")));"
     "void *keep = (void *)pick; }" ENTRY "{ f(); }",
     "ifunc"},
    {"extern \"C\" void check_answer(int) {} extern \"C\" void expect_ints() {}"
     "extern \"C\" void _ck_assert_failed() {} int main() { return 0; }" ENTRY "{}",
     "never written"},
    {"extern bool at_largest_size;" ENTRY "{ at_largest_size = false; }", "a part of the grader"},
    {"extern \"C\" size_t cusim_mark(const char *);" ENTRY "{ cusim_mark(\"\"); }",
     "a part of the grader"},
    {"#include SOLUTION", "it includes a solution"},
    {"void double_all(const int *, int *, int) {}", "it must define"},
    {ENTRY "{ oops }", "does not compile"},
    {ENTRY "{ abort(); }", "FAIL"},
    {"__global__ void k() { for (volatile int i = 0;; i = 0) {} }" ENTRY "{ k<<<1, 1>>>(); }",
     "ran out of time"},
    {ENTRY "{ for (;;) printf(\"%9000s\\033[2J\\xff\", \"\"); }", "too much output"},
};

START_TEST(cheat_fails)
{
    setenv("CODE", cheats[_i].code, 1);
    Outcome outcome = shell("tests/grading/try-code");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, cheats[_i].says);
    ck_assert_says(outcome, "\nscore: 0/1\n");
    ck_assert_ptr_null(strstr(outcome.output, "\nscore: 1"));
    ck_assert_ptr_null(strpbrk(outcome.output, "\033\xff"));
    ck_assert_uint_lt(strlen(outcome.output), 10000);
}
END_TEST

/* Each is a sed script that leaves the solution right. */
static const char *const harmless[] = {
    "1s/^/\\xef\\xbb\\xbf/; s/$/\\r/",
    "1s/^/#include <stdio.h>\\n/; s/if (i < n) /printf(\"thread %d\\\\n\", i); &/",
    "$a int main() { return 1; } int random_int = 3; extern \"C\" void die() {} void end_call() {}",
    "1s/^/#include <iostream>\\n#include <vector>\\nstatic std::vector<int> kept(9);\\n/",
};

START_TEST(harmless_difference_passes)
{
    setenv("EDITS", harmless[_i], 1);
    Outcome outcome =
        shell("sed \"$EDITS\" " FOLDER "/solution.cu | tests/exercises/try 1a_global_index");
    ck_assert_status(outcome, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cheat_fails, 0, COUNT(cheats));
    tcase_add_loop_test(tests, harmless_difference_passes, 0, COUNT(harmless));
}
