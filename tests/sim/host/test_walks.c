/* The unrolled copies of the host's loops. A fault may lie in any of their rounds. */
#include "tests/support/test.h"
#include "walks.h"

#include <cusim.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST = 70, ROUNDS = 8 };

typedef struct {
    long result;
    size_t loads;
} Truth;

/* What element i adds, in a walk that does not halve its total. */
static Truth term(int walk, const int *values, int count, int i)
{
    switch (walk) {
    case 2: return (count - 1 - i) % 3 ? (Truth){0, 0} : (Truth){values[i], 1};
    case 3: return i >= count / 2 ? (Truth){values[i], 1} : (Truth){0, 0};
    case 4: return (Truth){(long)values[i] * values[i * i % count], 2};
    default: return values[i] > 6 ? (Truth){values[i / 2], 2} : (Truth){values[i] != 3, 1};
    }
}

static Truth truth_of(int walk, const int *values, int count)
{
    Truth truth = walk == 3 ? (Truth){values[0], 1} : (Truth){0, 0};
    for (int i = 0; i < count; i++) {
        Truth part =
            walk > 1 ? term(walk, values, count, i) : (Truth){values[walk ? count - 1 - i : i], 1};
        truth.result = truth.result / (walk > 1 ? 1 : 2) + part.result;
        truth.loads += part.loads;
    }
    return truth;
}

static int *random_values(int count)
{
    int *values;
    ck_assert_cuda(cudaMallocHost((void **)&values, count * sizeof *values));
    for (int i = 0; i < count; i++) values[i] = (int)(random() % 8);
    return values;
}

START_TEST(results_and_counts_are_right_at_every_length)
{
    srandom(1);
    Walk walk = WALKS[_i];
    for (int count = 1; count <= LONGEST; count++) {
        int *values = random_values(count);
        Truth truth = truth_of(_i, values, count);
        size_t before = cusim_host_loads();
        long result = walk(values, count);
        size_t loads = cusim_host_loads() - before;
        ck_assert_int_eq(result, truth.result);
        ck_assert_uint_eq(loads, truth.loads);
        ck_assert_cuda(cudaFreeHost(values));
    }
}
END_TEST

/* Backwards, it runs off the start. */
START_TEST(one_element_too_many_is_seen_in_every_round)
{
    srandom(1);
    for (int count = 30; count < 30 + ROUNDS; count++) {
        int *values = random_values(count), status;
        if (fork() == 0) {
            if (freopen("/dev/null", "w", stderr)) WALKS[_i](values - (_i == 1), count + 1);
            _Exit(0);
        }
        wait(&status);
        ck_assert_int_eq(WEXITSTATUS(status), 66);
        ck_assert_cuda(cudaFreeHost(values));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, results_and_counts_are_right_at_every_length, 0, WALK_COUNT);
    tcase_add_loop_test(tests, one_element_too_many_is_seen_in_every_round, 0, WALK_COUNT);
}
