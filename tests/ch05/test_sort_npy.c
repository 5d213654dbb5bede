/* sort_npy as its users run it: its files, its refusals, and what an interruption leaves. */
#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/data.h"
#include "tests/ch05/npy_files.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const float keys[] = {2, -NAN, 0, 5, -0.0F, 5, 1, 5};

START_TEST(without_values_it_gives_argsort)
{
    const float sorted[] = {0, -0.0F, 1, 2, 5, 5, 5, -NAN};
    const int64_t indices[] = {2, 4, 6, 0, 3, 5, 7, 1};
    save_npy("clés 1.npy", "<f4", false, "(8,)", keys, sizeof keys);
    save_npy("sorted", "<f4", false, "(8,)", sorted, sizeof sorted);
    save_npy("indices", "<i8", false, "(8,)", indices, sizeof indices);
    assert_succeeds("\"$S\" --keys 'clés 1.npy' --out-keys a --out-values b");
    assert_succeeds("cmp a sorted && cmp b indices");
}
END_TEST

START_TEST(rows_with_values_from_a_pipe_replace_their_input)
{
    const float sorted[] = {0, 2, 5, -NAN, -0.0F, 1, 5, 5};
    save_npy("k", "<f4", false, "(2, 4)", keys, sizeof keys);
    save_npy("v", "|S3", false, "(2, 4)", "aaabbbcccdddeeefffggghhh", 24);
    save_npy("sorted", "<f4", false, "(2, 4)", sorted, sizeof sorted);
    save_npy("moved", "|S3", false, "(2, 4)", "cccaaadddbbbeeegggfffhhh", 24);
    assert_succeeds("chmod 640 k && ln -sf k link");
    assert_succeeds("cat v | \"$S\" --keys k --values /dev/stdin --out-keys link --out-values b");
    assert_succeeds("cmp k sorted && cmp b moved");
    assert_succeeds("test -L link && test $(stat -c %a k) = 640");
}
END_TEST

START_TEST(an_empty_array_is_sorted)
{
    save_npy("k", "<i8", false, "(3, 0)", keys, 0);
    assert_succeeds("\"$S\" --keys k --out-values b && cmp k b");
}
END_TEST

static const struct {
    const char *command, *message;
} refusals[] = {
    {"\"$S\" --keys short --out-keys old", "short: it is truncated"},
    {"cat short | \"$S\" --keys /dev/stdin --out-keys old --out-values new", "truncated"},
    {"\"$S\" --keys complex --out-keys old", "unsupported dtype '<c8'"},
    {"\"$S\" --keys long --out-keys old", "unsupported dtype '<f16'"},
    {"\"$S\" --keys vast --out-keys old", "truncated"},
    {"cat vast | \"$S\" --keys /dev/stdin --out-keys old", "GB of host memory"},
    {"\"$S\" --keys scalar --out-keys old", "no axis"},
    {"\"$S\" --keys old --out-keys new", "not a .npy file"},
    {"\"$S\" --keys absent --out-keys old", "cannot read absent"},
    {"\"$S\" --keys k --values complex --out-keys old --out-values new", "shapes differ"},
    {"\"$S\" --keys k --out-keys new --out-values ./new", "the same file"},
    {"\"$S\" --keys k --out-keys old --out-values absent/new", "cannot write absent/new"},
    {"\"$S\" --keys k --out-keys old --out-values .", "not a regular file"},
    {"\"$S\" --keys k --out-keys old --device-limit 10 --check", "limit is too small"},
    {"\"$S\" --keys k", "--out-keys"},
    {"ulimit -f 0; \"$S\" --keys k --out-keys old --out-values new", "File too large"},
};

#define LIST_FILES "{ ls -A; cat old k; }"

START_TEST(a_failure_names_its_cause_and_changes_no_file)
{
    save_npy("k", "<f4", false, "(8,)", keys, sizeof keys);
    save_npy("short", "<f4", false, "(8,)", keys, sizeof keys - 1);
    save_npy("complex", "<c8", false, "(4,)", keys, sizeof keys);
    save_npy("long", "<f16", false, "(2,)", keys, sizeof keys);
    save_npy("vast", "<f4", false, "(1000000000000000,)", keys, sizeof keys);
    save_npy("scalar", "<f4", false, "()", keys, sizeof *keys);
    assert_succeeds("echo precious >old && touch before && " LIST_FILES " >before");

    Outcome outcome = in_scratch(refusals[_i].command);
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, refusals[_i].message);
    assert_succeeds(LIST_FILES " | cmp - before");
}
END_TEST

START_TEST(only_check_runs_the_simulator)
{
    save_npy("k", "<f4", false, "(8,)", keys, sizeof keys);
    Outcome plain = in_scratch("\"$S\" --keys k --out-keys a");
    ck_assert_says(plain, backend_is_simulator() ? "Back end: the host" : "Back end: GPU");
    Outcome checked = in_scratch("\"$S\" --keys k --out-keys a --check");
    ck_assert_says(checked, "Back end: the cusim simulator");
}
END_TEST

enum { MANY = 1 << 21 };

/* Makes a fresh folder d with the file "old" in it, and saves MANY keys beside the folder. */
static void set_the_scene(void)
{
    assert_succeeds("rm -rf d && mkdir d && echo precious >d/old");
    void *many = host_array(MANY, sizeof(int));
    fill_bytes(many, MANY * sizeof(int), 1);
    save_npy("many", "<i4", false, "(2097152,)", many, MANY * sizeof(int));
    free(many);
}

/* Starts sort_npy in d, writing to "old" and "new". It prints to "log", beside the folder. */
static pid_t start_sort_npy(const char *keys_path, const char *option)
{
    char *program = realpath(sort_npy_path(), NULL);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL); /* a shell has its background jobs ignore it */
        signal(SIGHUP, SIG_DFL);
        dup2(open(scratch_path("log"), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        if (chdir(scratch_path("d")) == 0)
            execl(program, program, "--keys", keys_path, "--out-keys=old", "--out-values=new",
                  option, NULL);
        _exit(127);
    }
    free(program);
    return child;
}

static int wait_for(pid_t child)
{
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static void assert_left(const char *listing)
{
    ck_assert_str_eq(in_scratch("ls -A d; head -c 9 d/old").output, listing);
}

static void assert_interrupted(int status, int signal_number)
{
    ck_assert_int_eq(status, 128 + signal_number);
    assert_left("old\nprecious\n");
    ck_assert_str_eq(in_scratch("grep -v '^Back end' log").output, "");
}

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The simulator takes seconds over these keys, so the signals find it in different kernels. */
START_TEST(a_signal_during_the_sort_leaves_nothing_behind)
{
    set_the_scene();
    pid_t child = start_sort_npy("../many", "--check");
    usleep(50000 * (useconds_t)(_i + 1));
    kill(child, signals[_i % COUNT(signals)]);
    assert_interrupted(wait_for(child), signals[_i % COUNT(signals)]);
}
END_TEST

/* The signal comes as soon as a temporary file appears. Should it come too late, all is written. */
START_TEST(a_signal_during_the_writing_leaves_nothing_behind)
{
    set_the_scene();
    char event[4096];
    int watch = inotify_init();
    ck_assert_int_ge(inotify_add_watch(watch, scratch_path("d"), IN_CREATE), 0);
    pid_t child = start_sort_npy("../many", NULL);
    ck_assert_int_gt(read(watch, event, sizeof event), 0);
    kill(child, signals[_i]);
    close(watch);
    int status = wait_for(child);
    if (status == 0)
        assert_succeeds("test $(ls -A d | wc -l) = 2 && cmp -n 128 d/old many");
    else
        assert_interrupted(status, signals[_i]);
}
END_TEST

/* Once most of its keys have gone through the pipe, sort_npy has looked at its outputs' names. */
START_TEST(if_the_second_rename_fails_the_first_is_undone)
{
    set_the_scene();
    assert_succeeds("rm -f pipe && mkfifo pipe");
    pid_t child = start_sort_npy("../pipe", NULL);
    assert_succeeds("{ head -c 4000000 many; mkdir d/new; tail -c +4000001 many; } >pipe");
    ck_assert_int_eq(wait_for(child), 1);
    assert_left("new\nold\nprecious\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, without_values_it_gives_argsort);
    tcase_add_test(tests, rows_with_values_from_a_pipe_replace_their_input);
    tcase_add_test(tests, an_empty_array_is_sorted);
    tcase_add_loop_test(tests, a_failure_names_its_cause_and_changes_no_file, 0, COUNT(refusals));
    tcase_add_test(tests, only_check_runs_the_simulator);
    tcase_add_loop_test(tests, a_signal_during_the_sort_leaves_nothing_behind, 0, 5);
    tcase_add_loop_test(tests, a_signal_during_the_writing_leaves_nothing_behind, 0,
                        COUNT(signals));
    tcase_add_test(tests, if_the_second_rename_fails_the_first_is_undone);
}
