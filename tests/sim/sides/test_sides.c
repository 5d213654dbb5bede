/* Host and device as two sides: what nvcc refuses is refused, and what it builds runs as on a GPU.
 * What it builds wrongly is in ../faults/sides.cu. */
#include "tests/support/test.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER "tests/sim/sides/"

/* A part of a file that a macro switches on, and the words at the end of its faulty line. */
typedef struct {
    char macro[64], words[128];
    int line;
} Mistake;

typedef struct {
    Mistake items[100];
    int count;
} Mistakes;

static Mistakes refused;

static void read_mistakes(const char *path, Mistakes *mistakes)
{
    FILE *file = fopen(path, "r");
    char line[256];
    for (int number = 1; file && fgets(line, sizeof line, file); number++) {
        Mistake *next = &mistakes->items[mistakes->count];
        const char *macro = strstr(line, "if defined "), *words = strstr(line, " // ");
        if (macro) sscanf(macro, "if defined %63s", next->macro);
        if (words && sscanf(words, " // %127[^\n]", next->words) == 1) {
            next->line = number;
            mistakes->count++;
        }
    }
    if (file) fclose(file);
}

static void assert_blamed(Outcome outcome, const char *file, const Mistake *mistake)
{
    char place[64];
    snprintf(place, sizeof place, "%s:%d:", file, mistake->line);
    bool is_blamed = false;
    for (const char *at = outcome.output; (at = strstr(at, place)); at++) {
        const char *words = strstr(at, mistake->words);
        is_blamed |= words && words < at + strcspn(at, "\n");
    }
    ck_assert_msg(is_blamed, "%s: no \"%s\" at %s\n%.2000s", mistake->macro, mistake->words, place,
                  outcome.output);
}

START_TEST(what_nvcc_refuses_is_refused)
{
    const Mistake *mistake = &refused.items[_i];
    Outcome outcome =
        shell("\"$CUSIM\" -D%s -c " FOLDER "refused.cu -o \"$SCRATCH/x.o\"", mistake->macro);
    assert_blamed(outcome, "refused.cu", mistake);
    ck_assert_status(outcome, 1);
    ck_assert_msg(!strstr(outcome.output, "cusim_"), "it shows our own names:\n%s", outcome.output);
}
END_TEST

/* test_accepted.c runs it with the usual flags. */
START_TEST(what_nvcc_builds_runs_with_other_flags)
{
    Outcome outcome = shell("\"$CUSIM\" -g -G -std=c++11 -Xcompiler -fPIC -Drun_accepted=main " FOLDER
                            "accepted.cu -w -o \"$SCRATCH/x\" --run");
    ck_assert_status(outcome, 0);
}
END_TEST

START_TEST(device_code_links_across_files)
{
    Outcome outcome = shell("cd " FOLDER "linked && \"$CUSIM\" -dc library.cu -o \"$SCRATCH/l.o\" && "
                            "\"$CUSIM\" -lib \"$SCRATCH/l.o\" -o \"$SCRATCH/libl.a\" && "
                            "\"$CUSIM\" -rdc=true main.cu -L\"$SCRATCH\" -ll -o \"$SCRATCH/x\" --run");
    ck_assert_str_eq(outcome.output, "21 121 122 123\n");
}
END_TEST

#define DEBUGGED "\"$SCRATCH/debugged\""

static Outcome debug(const char *commands)
{
    return shell("gdb -q -nx -batch -iex 'set debuginfod enabled off' %s " DEBUGGED, commands);
}

START_TEST(gdb_looks_into_a_kernel)
{
    ck_assert_str_eq(shell("\"$CUSIM\" -g -G " FOLDER "debugged.cu -o " DEBUGGED).output, "");
    ck_assert_str_eq(shell(DEBUGGED).output, "14\n");

    Outcome first = debug("-ex 'break reverse' -ex run -ex 'print threadIdx' -ex 'print blockDim.x'");
    ck_assert_says(first, "count=8, shift=0)");
    ck_assert_says(first, "$1 = {x = 0, y = 0, z = 0}\n$2 = 8\n");

    Outcome fifth = debug("-ex 'break reverse if threadIdx.x == 5' -ex run -ex 'tbreak twice' -ex continue "
                          "-ex up -ex 'print mirror' -ex 'print tile[4]' -ex 'print seen[4]' "
                          "-ex 'print numbers[7]' -ex 'info locals'");
    ck_assert_says(fifth, "twice (value=5)");
    ck_assert_says(fifth, "$1 = 2\n$2 = 8\n$3 = 3\n$4 = 7\n");
    ck_assert_says(fifth, "me = 5");
    ck_assert_msg(!strstr(fifth.output, "\ncusim_"), "it lists our own variables:\n%s", fifth.output);

    Outcome fault = debug("-ex 'run wrong' -ex 'frame function reverse' -ex 'print me'");
    ck_assert_says(fault, "debugged.cu:19: error: out-of-bounds: thread 7");
    ck_assert_says(fault, "$1 = 7\n");

    ck_assert_str_eq(shell("\"$CUSIM\" -g " FOLDER "stepped.cu -o " DEBUGGED).output, "");
    Outcome optimised = debug("-ex 'tbreak stepped.cu:7' -ex run -ex next -ex frame");
    ck_assert_says(optimised, "stepped.cu:8\n");
}
END_TEST

void add_tests(TCase *tests)
{
    if (system("command -v gdb >/dev/null") == 0)
        tcase_add_test(tests, gdb_looks_into_a_kernel);
    else
        skip_test("gdb_looks_into_a_kernel", "gdb is not installed");
    read_mistakes(FOLDER "refused.cu", &refused);
    tcase_add_test(tests, what_nvcc_builds_runs_with_other_flags);
    tcase_add_test(tests, device_code_links_across_files);
    tcase_add_loop_test(tests, what_nvcc_refuses_is_refused, 0, refused.count);
}
