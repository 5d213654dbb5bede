/* sort_npy as its users run it. Files are made here byte for byte as numpy.save lays them out. */
#include "tests/support/test.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Starts a command in the suite's scratch folder, with sort_npy as $S. */
#define IN_SCRATCH "S=\"$PWD/$PROGRAMS/ch05_overlap_sort/sort_npy\"; cd \"$SCRATCH\" && "

static const float keys[] = {2, -NAN, 0, 5, -0.0F, 5, 1, 5};

static void save(const char *name, const char *dtype, const char *order, const char *shape,
                 const void *data, size_t bytes)
{
    char path[4096], dictionary[118];
    snprintf(path, sizeof path, "%s/%s", getenv("SCRATCH"), name);
    snprintf(dictionary, sizeof dictionary, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }",
             dtype, order, shape);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, dictionary);
    fwrite(data, 1, bytes, file);
    ck_assert_int_eq(fclose(file), 0);
}

static void assert_succeeds(const char *command)
{
    Outcome outcome = shell(IN_SCRATCH "%s", command);
    ck_assert_status(outcome, 0);
}

START_TEST(without_values_it_gives_argsort)
{
    const float sorted[] = {0, -0.0F, 1, 2, 5, 5, 5, -NAN};
    const int64_t indices[] = {2, 4, 6, 0, 3, 5, 7, 1};
    save("clés 1.npy", "<f4", "False", "(8,)", keys, sizeof keys);
    save("sorted", "<f4", "False", "(8,)", sorted, sizeof sorted);
    save("indices", "<i8", "False", "(8,)", indices, sizeof indices);
    assert_succeeds("\"$S\" --keys 'clés 1.npy' --out-keys a --out-values b && "
                    "cmp a sorted && cmp b indices");
}
END_TEST

START_TEST(rows_with_values_from_a_pipe_replace_their_input)
{
    const float sorted[] = {0, 2, 5, -NAN, -0.0F, 1, 5, 5};
    save("k", "<f4", "False", "(2, 4)", keys, sizeof keys);
    save("v", "|S3", "False", "(2, 4)", "aaabbbcccdddeeefffggghhh", 24);
    save("sorted", "<f4", "False", "(2, 4)", sorted, sizeof sorted);
    save("moved", "|S3", "False", "(2, 4)", "cccaaadddbbbeeegggfffhhh", 24);
    assert_succeeds("chmod 640 k && ln -sf k link && "
                    "cat v | \"$S\" --keys k --values /dev/stdin --out-keys link --out-values b && "
                    "cmp k sorted && cmp b moved && test -L link && test $(stat -c %a k) = 640");
}
END_TEST

START_TEST(an_empty_array_is_sorted)
{
    save("k", "<i8", "False", "(3, 0)", keys, 0);
    assert_succeeds("\"$S\" --keys k --out-values b && cmp k b");
}
END_TEST

static const struct {
    const char *command, *message;
} refusals[] = {
    {"\"$S\" --keys short --out-keys old", "short: it is truncated"},
    {"cat short | \"$S\" --keys /dev/stdin --out-keys old --out-values new", "truncated"},
    {"\"$S\" --keys halves --out-keys old", "unsupported dtype '<f2'"},
    {"\"$S\" --keys big --out-keys old", "big-endian"},
    {"\"$S\" --keys fortran --out-keys old", "Fortran order"},
    {"\"$S\" --keys scalar --out-keys old", "no axis"},
    {"\"$S\" --keys old --out-keys new", "not a .npy file"},
    {"\"$S\" --keys absent --out-keys old", "cannot read absent"},
    {"\"$S\" --keys k --values halves --out-keys old --out-values new", "shapes differ"},
    {"\"$S\" --keys k --out-keys new --out-values ./new", "the same file"},
    {"\"$S\" --keys k --out-keys old --out-values absent/new", "cannot write absent/new"},
    {"\"$S\" --keys k --out-keys old --out-values .", "not a regular file"},
    {"\"$S\" --keys k --out-keys old --device-limit 10", "limit is too small"},
    {"\"$S\" --keys k", "--out-keys"},
    {"ulimit -f 0; \"$S\" --keys k --out-keys old --out-values new", "File too large"},
};

#define LIST_FILES "{ ls -A; cat old k; }"

START_TEST(a_failure_names_its_cause_and_changes_no_file)
{
    save("k", "<f4", "False", "(8,)", keys, sizeof keys);
    save("short", "<f4", "False", "(8,)", keys, sizeof keys - 1);
    save("halves", "<f2", "False", "(16,)", keys, sizeof keys);
    save("big", ">f4", "False", "(8,)", keys, sizeof keys);
    save("fortran", "<f4", "True", "(2, 4)", keys, sizeof keys);
    save("scalar", "<f4", "False", "()", keys, sizeof *keys);
    assert_succeeds("echo precious >old && touch before && " LIST_FILES " >before");

    Outcome outcome = shell(IN_SCRATCH "%s", refusals[_i].command);
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, refusals[_i].message);
    assert_succeeds(LIST_FILES " | cmp - before");
}
END_TEST

/* Holds sort_npy at its input, a named pipe, until both temporary files exist. Then `action` runs.
 */
static Outcome interfere(const char *action)
{
    save("k", "<f4", "False", "(8,)", keys, sizeof keys);
    return shell(IN_SCRATCH "rm -rf d && mkdir d && cd d && mkfifo pipe && echo precious >old && "
                            "{ \"$S\" --keys pipe --out-keys old --out-values new & } && "
                            "exec 3>pipe && head -c 130 ../k >&3 && "
                            "while [ $(ls -A | wc -l) -lt 4 ] && kill -0 $!; do sleep 0.01; done; "
                            "%s; wait $!; echo status $? files $(LC_ALL=C ls -A) $(cat old)",
                 action);
}

START_TEST(a_signal_leaves_nothing_behind)
{
    Outcome outcome = interfere("sleep 0.1; kill $!");
    ck_assert_says(outcome, "status 143 files old pipe precious");
}
END_TEST

START_TEST(if_the_second_rename_fails_the_first_is_undone)
{
    Outcome outcome = interfere("mkdir new; tail -c +131 ../k >&3");
    ck_assert_says(outcome, "status 1 files new old pipe precious");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, without_values_it_gives_argsort);
    tcase_add_test(tests, rows_with_values_from_a_pipe_replace_their_input);
    tcase_add_test(tests, an_empty_array_is_sorted);
    tcase_add_loop_test(tests, a_failure_names_its_cause_and_changes_no_file, 0, COUNT(refusals));
    tcase_add_test(tests, a_signal_leaves_nothing_behind);
    tcase_add_test(tests, if_the_second_rename_fails_the_first_is_undone);
}
