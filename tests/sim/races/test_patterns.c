/* The short cuts for regular patterns (strides, their claims, and windows), against an oracle that
 * follows every thread through every element. */
#include "patterns.h"
#include "tests/support/test.h"

#include <cusim.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float value;
    int user; /* the latest thread's number, plus 1 */
    bool is_shared, is_read, is_written;
} Element;

typedef struct {
    Element arrays[2][ELEMENTS];
    size_t accesses[2]; /* reads, and writes */
    bool races, hides_a_store;
} Truth;

static int below(int limit)
{
    return (int)(random() % limit);
}

static Walk random_walk(const Pattern *pattern)
{
    int per_thread = below(4) ? 1 : below(5) - 1, per_row = pattern->row * per_thread;
    const int per_round[] = {0, 0, 1, pattern->blocks * pattern->threads};
    return (Walk){below(2),
                  below(2) ? 0 : below(ELEMENTS),
                  per_thread,
                  per_row + (below(3) ? 0 : below(40)),
                  per_round[below(4)],
                  below(2) ? ELEMENTS : below(ELEMENTS),
                  below(200)};
}

/* Races hide among walks that are nearly the same, so most are copies of the one before. */
static Pattern random_pattern(void)
{
    Pattern pattern = {
        1 + below(3), 1 + below(70), below(2) ? 16 : 1 + below(50), 1 + below(4), {{0}}};
    for (int i = 0; i < WALKS; i++) {
        Walk *walk = &pattern.walks[i];
        *walk = i > 0 && below(4) ? walk[-1] : random_walk(&pattern);
        if (below(4) == 0)
            walk->start += below(2) ? 1 + below(20) : pattern.blocks * pattern.threads - below(2);
        if (below(4) == 0) walk->skipped = below(100);
        if (below(4) == 0) walk->end = below(100);
    }
    return pattern;
}

static void follow(Truth *truth, const Pattern *pattern, int thread)
{
    float sum = 0;
    for (int step = 0; step < pattern->rounds * WALKS; step++) {
        Walk walk = pattern->walks[step % WALKS];
        int at = index_in(walk, pattern->row, thread, step / WALKS);
        if (at < 0) continue;
        bool writes = step % 2;
        Element *element = &truth->arrays[writes && walk.writes_second][at];
        float value = (float)thread + sum / 2;
        bool follows_another = element->user && element->user != thread + 1;
        truth->hides_a_store |= writes && follows_another && value == element->value;
        element->is_shared |= follows_another;
        element->user = thread + 1;
        *(writes ? &element->is_written : &element->is_read) = true;
        truth->races |= element->is_shared && element->is_written;
        truth->accesses[writes]++;
        if (writes) element->value = value;
        if (!writes) sum += element->value;
    }
}

/* The second array starts unwritten, and a copy marks what is still so with a NaN. */
static __attribute__((noinline, no_sanitize("thread"))) bool
holds(const float *value, const Element *element, bool has_value)
{
    return has_value ? *value == element->value : *value != *value;
}

static void compare_array(const Element *elements, const float *device, size_t op, bool is_first)
{
    static float values[ELEMENTS];
    ck_assert_cuda(cudaMemcpy(values, device, sizeof values, cudaMemcpyDefault));
    int wrong = 0;
    for (int i = 0; i < ELEMENTS; i++) {
        wrong += !holds(&values[i], &elements[i], is_first || elements[i].is_written);
        wrong += cusim_op_reads(op, device + i, sizeof *device) != elements[i].is_read;
        wrong += cusim_op_writes(op, device + i, sizeof *device) != elements[i].is_written;
    }
    ck_assert_int_eq(wrong, 0);
}

static void compare(const Truth *truth, const Pattern *pattern, const float *start)
{
    float *first, *second;
    ck_assert_cuda(cudaMalloc((void **)&first, ELEMENTS * sizeof *first));
    ck_assert_cuda(cudaMalloc((void **)&second, ELEMENTS * sizeof *second));
    ck_assert_cuda(cudaMemcpy(first, start, ELEMENTS * sizeof *first, cudaMemcpyDefault));
    size_t faults = cusim_fault_count(), op = cusim_op_count();
    walk_pattern(*pattern, first, second);
    ck_assert_int_eq(cusim_fault_count() > faults, truth->races);
    if (!truth->races) {
        ck_assert_uint_eq(cusim_op(op).bytes_read, truth->accesses[false] * sizeof *first);
        ck_assert_uint_eq(cusim_op(op).bytes_written, truth->accesses[true] * sizeof *first);
        compare_array(truth->arrays[0], first, op, true);
        compare_array(truth->arrays[1], second, op, false);
    }
    ck_assert_cuda(cudaFree(first));
    ck_assert_cuda(cudaFree(second));
}

START_TEST(patterns_agree_with_the_oracle)
{
    const char *asked = getenv("RACE_PROGRAMS"); /* for a longer search */
    int programs = asked ? (int)strtol(asked, NULL, 10) : 1500, verdicts[2] = {0, 0};
    setenv("CUSIM_KEEP_GOING", "1", true);
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    srandom(1);
    static float start[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++) start[i] = (float)below(1000) / 7;
    while (programs-- > 0) {
        Pattern pattern = random_pattern();
        static Truth truth;
        memset(&truth, 0, sizeof truth);
        for (int i = 0; i < ELEMENTS; i++) truth.arrays[0][i].value = start[i];
        for (int thread = 0; thread < pattern.blocks * pattern.threads; thread++)
            follow(&truth, &pattern, thread);
        if (truth.hides_a_store) continue; /* threads may store the same value */
        compare(&truth, &pattern, start);
        verdicts[truth.races]++;
    }
    ck_assert_int_gt(verdicts[true], 300);
    ck_assert_int_gt(verdicts[false], 300);
    _Exit(0); /* and not with the status for the races that were meant */
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patterns_agree_with_the_oracle);
}
