/* The library's host threads, without CUDA, so that `make race-sort` can run this suite under
 * ThreadSanitizer as well. */
#include "ch05_overlap_sort/lib/host_copy.h"
#include "common/lab/data.h"
#include "tests/support/test.h"

#include <string.h>
#include <time.h>

enum { MOST_TASKS = 40, BYTES = 200000, STRETCHES = 5 };

static const unsigned thread_counts[] = {1, 2, 5};

static void add_one(void *job, size_t i)
{
    ((int *)job)[i]++;
}

START_TEST(each_task_runs_once_whether_workers_wake_or_sleep)
{
    Pool *pool = osort_pool_create(thread_counts[_i]);
    ck_assert_ptr_nonnull(pool);
    int got[MOST_TASKS] = {0}, wanted[MOST_TASKS] = {0};
    uint64_t state = 1;
    for (int round = 0; round < 2000; round++) {
        size_t count = random_below(&state, MOST_TASKS + 1);
        osort_pool_start(pool, add_one, got, count);
        for (size_t i = 0; i < count; i++) wanted[i]++;
        if (round % 3 == 0) osort_pool_finish(pool);
        if (round % 500 == 0) nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    osort_pool_finish(pool);
    ck_assert_mem_eq(got, wanted, sizeof got);
    osort_pool_destroy(pool);
}
END_TEST

START_TEST(a_pool_may_close_at_once)
{
    for (int i = 0; i < 100; i++) {
        Pool *pool = osort_pool_create(thread_counts[_i]);
        ck_assert_ptr_nonnull(pool);
        osort_pool_destroy(pool);
    }
}
END_TEST

START_TEST(copies_join_stretches_at_any_alignment)
{
    static char source[BYTES], joined[STRETCHES * BYTES], got[STRETCHES * BYTES + 64];
    fill_bytes(source, BYTES, 2);
    Pool *pool = osort_pool_create(thread_counts[_i]);
    uint64_t state = 3;
    for (int round = 0; round < 20; round++) {
        Stretch stretches[STRETCHES];
        size_t total = 0;
        for (int i = 0; i < STRETCHES; i++) {
            size_t bytes = random_below(&state, BYTES) >> 6 * random_below(&state, 4);
            stretches[i] = (Stretch){source + random_below(&state, BYTES - bytes), bytes};
            memcpy(joined + total, stretches[i].data, bytes);
            total += bytes;
        }
        size_t skip = random_below(&state, total / 2 + 1);
        HostCopy copy = {got + round, stretches, skip, total - skip, round % 2};
        copy.to[copy.bytes] = '!';
        osort_start_copy(pool, &copy);
        osort_pool_finish(pool);
        ck_assert(memcmp(copy.to, joined + skip, copy.bytes) == 0 && copy.to[copy.bytes] == '!');
    }
    osort_pool_destroy(pool);
}
END_TEST

void add_tests(TCase *tests)
{
    int counts = COUNT(thread_counts);
    tcase_add_loop_test(tests, each_task_runs_once_whether_workers_wake_or_sleep, 0, counts);
    tcase_add_loop_test(tests, a_pool_may_close_at_once, 0, counts);
    tcase_add_loop_test(tests, copies_join_stretches_at_any_alignment, 0, counts);
}
