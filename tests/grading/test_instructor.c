/* Grading other people's code: a class, Gradescope, and the guards around both. */
#include "tests/support/test.h"

#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#define ANSWERS "tests/exercises/ch01_grid_block_thread"
#define CONFINED(command)                                                                          \
    "GUARD=%s grading/with-guards \"$SCRATCH\" -- sh -c 'mkdir \"$ARENA/w\" &&"                    \
    "grading/confine \"$ARENA/w\" 5 sh -c \"$0\" \"$PWD\" \"$SCRATCH\"' '" command "'"

static const char *guards[2];
static int guard_count;

/* The uid guard needs a checkout that other users cannot enter, so the tests use a copy. */
static void enter_private_copy(void)
{
    Outcome outcome =
        shell("mkdir -p \"$SCRATCH/course/tests\" && cp -R grading \"$SCRATCH/course\""
              "&& cp -R tests/exercises \"$SCRATCH/course/tests\" &&"
              "ln -s \"$PWD/build\" \"$SCRATCH/course\" && ln -s \"$PWD\" \"$SCRATCH/top\"");
    ck_assert_status(outcome, 0);
    const char *scratch = getenv("SCRATCH");
    ck_assert(scratch && chdir(scratch) == 0 && chdir("course") == 0);
}

START_TEST(a_class_is_graded_whatever_it_hands_in)
{
    Outcome outcome =
        shell("class=\"$SCRATCH/class %d\" && tests/grading/make-class \"$class\" &&"
              "GUARD=%s EX=1a,1b grading/grade-class \"$class\"",
              _i, guards[_i]);
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "[4/4]");
    ck_assert_says(outcome, "notes.txt is not a folder");

    ck_assert_str_eq(shell("cat \"$SCRATCH/class %d-grades/grades.csv\"", _i).output,
                     "student,score,total,1a_global_index,1b_vector_add,notes\r\n"
                     "\"'-links\",0,2,0,0,\"\"\r\n"
                     "\"'=SUM(1,\"\"2\"\")\",1,2,0,1,\"\"\r\n"
                     "\"Zoë O'Neil\",2,2,1,1,\"\"\r\n"
                     "\"zipped\",0,2,0,0,\"1a_global_index: missing, but there is an archive to "
                     "unpack. 1b_vector_add: missing, but there is an archive to unpack. \"\r\n");
    outcome = shell("cat \"$SCRATCH/class %d-grades/-links.txt\"", _i);
    ck_assert_says(outcome, "error: out-of-bounds");

    outcome = shell("grading/grade-class \"$SCRATCH/class %d\"", _i);
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "exists");
}
END_TEST

START_TEST(confined_code_reaches_nothing_private_and_leaves_nothing_running)
{
    Outcome outcome =
        shell("export SECRET=told; " CONFINED(
                  "[ $(id -u) != 0 ] || echo ESCAPED as root;"
                  "cat \"$0\"/" ANSWERS "/1a*/solution.cu && echo ESCAPED to a solution;"
                  "touch \"$1/grade\" && echo ESCAPED to the results;"
                  "touch \"$KIT/build/grading/kit/ready\" && echo ESCAPED to the kit;"
                  "[ -z \"${SECRET:-}\" ] || echo ESCAPED with the environment;"
                  "head -c 70000000 /dev/zero >big && echo ESCAPED the file limit;"
                  "dd if=/dev/zero of=/dev/null bs=700M count=1 && echo ESCAPED the memory limit;"
                  "setsid sleep 1000 & echo finished"),
              guards[_i]);
    ck_assert_says(outcome, "finished");
    ck_assert_msg(!strstr(outcome.output, "ESCAPED"), "%s", outcome.output);
    outcome = shell("grep -lsx 'sleep.1000.' -a /proc/[0-9]*/cmdline");
    ck_assert_str_eq(outcome.output, "");
}
END_TEST

START_TEST(grading_is_refused_if_a_private_folder_is_open)
{
    Outcome outcome = shell("GUARD=%s grading/with-guards /usr/bin -- echo graded", guards[_i]);
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "could look into /usr/bin");
}
END_TEST

START_TEST(grading_is_refused_without_guards)
{
    Outcome outcome = shell("GUARD=none grading/with-guards -- echo graded");
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "refusing to grade");
    outcome = shell("build/bin/grade-others --class tests \"$SCRATCH\"");
    ck_assert_status(outcome, 2);
}
END_TEST

START_TEST(nobody_gets_a_zero_if_even_the_starter_does_not_compile)
{
    Outcome outcome = shell("mkdir -p \"$SCRATCH/broken/ann\" &&"
                            "echo '#include <absent.h>' | tee " ANSWERS "/1c*/starter.cu "
                            ">\"$SCRATCH/broken/ann/1c_grid_stride.cu\" &&"
                            "EX=1c grading/grade-class \"$SCRATCH/broken\"");
    ck_assert_status(outcome, 2);
    ck_assert_says(outcome, "even the starter of 1c_grid_stride does not build");
    ck_assert_int_ne(shell("test -e \"$SCRATCH/broken-grades\"").status, 0);
}
END_TEST

/* setup.sh installs packages, so a link to this build stands in for it. */
START_TEST(the_gradescope_zip_grades_a_submission)
{
    Outcome outcome =
        shell("cd \"$SCRATCH/top\" && export AUTOGRADER=\"$SCRATCH/autograder\" && a=$AUTOGRADER &&"
              "mkdir -p \"$a/submission\" \"$a/results\" && EX=1a,1b grading/pack gradescope "
              "\"$a/zip\" &&"
              "unzip -q \"$a/zip\" -d \"$a/source\" && test -x \"$a/source/setup.sh\" &&"
              "! find \"$a\" | grep -E 'solution|second|wrong' &&"
              "ln -s \"$PWD/build\" \"$a/source/cuda-course\" &&"
              "cp " ANSWERS "/1a*/solution.cu \"$a/submission/1a_global_index.cu\" &&"
              "printf '#error \"quoted\\\\ \\377\"\\n' >\"$a/submission/1b_vector_add.cu\" &&"
              "\"$a/source/run_autograder\" && cat \"$a/results/results.json\"");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "{\"name\": \"1a_global_index\", \"score\": 1, \"max_score\": 1,");
    ck_assert_says(outcome, "{\"name\": \"1b_vector_add\", \"score\": 0, \"max_score\": 1,");
    ck_assert_says(outcome, "\\u0022quoted\\u005c ");
    ck_assert_ptr_null(strchr(outcome.output, '\xff'));
}
END_TEST

static bool works(const char *command)
{
    return system(command) == 0;
}

void add_tests(TCase *tests)
{
    if (works("$([ $(id -u) != 0 ] || echo setpriv --reuid=65534 --regid=65534 --clear-groups) "
              "bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true 2>/dev/null"))
        guards[guard_count++] = "bwrap";
    else
        skip_test("grading under bubblewrap", "it is missing, or is not allowed namespaces");
    if (geteuid() == 0)
        guards[guard_count++] = "uid";
    else
        skip_test("grading as another user", "that needs root");

    tcase_add_unchecked_fixture(tests, enter_private_copy, NULL);
    tcase_add_test(tests, grading_is_refused_without_guards);
    tcase_add_loop_test(tests, a_class_is_graded_whatever_it_hands_in, 0, guard_count);
    tcase_add_loop_test(tests, confined_code_reaches_nothing_private_and_leaves_nothing_running, 0,
                        guard_count);
    tcase_add_loop_test(tests, grading_is_refused_if_a_private_folder_is_open, 0, guard_count);
    if (guard_count > 0)
        tcase_add_test(tests, nobody_gets_a_zero_if_even_the_starter_does_not_compile);
    if (guard_count > 0 && works("command -v zip >/dev/null && command -v unzip >/dev/null"))
        tcase_add_test(tests, the_gradescope_zip_grades_a_submission);
    else
        skip_test("the Gradescope zip", "it needs zip, unzip, and root or bubblewrap");
}
