/* What every Check suite includes. A suite defines add_tests(); main.c does the rest.
 *
 * On the simulator each test is a process of its own, and fails if it leaks. On a GPU the tests
 * of a suite share one process. All run from the top of the checkout. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>
#include <cuda_runtime.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

void add_tests(TCase *tests);

/* Call this from add_tests() in place of adding a test that cannot run here. */
void skip_test(const char *name, const char *reason);

#define ck_assert_cuda(call)                                                                       \
    do {                                                                                           \
        cudaError_t status_ = (call);                                                              \
        ck_assert_msg(status_ == cudaSuccess, "%s: %s", #call, cudaGetErrorString(status_));       \
    } while (0)

typedef struct {
    int status;         /* the exit status, or 128 + the signal */
    const char *output; /* standard output and error together; valid until the next shell() */
} Outcome;

/* Runs a command with sh. It can use $PROGRAMS (build/sim or build/gpu, the back end under test),
 * $AS_BUILT (the folder with the programs as a user runs them, for --check),
 * $CUSIM (an absolute path) and $SCRATCH (a folder of this suite's own). Quote the last two. */
Outcome shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define ck_assert_status(outcome, want)                                                            \
    ck_assert_msg((outcome).status == (want), "exit status %d, not %d:\n%.3000s",                  \
                  (outcome).status, want, (outcome).output)

#define ck_assert_says(outcome, text)                                                              \
    ck_assert_msg(strstr((outcome).output, text) != NULL, "no \"%s\" in:\n%.3000s", text,          \
                  (outcome).output)

#endif
