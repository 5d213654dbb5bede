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

/* Two lots of tasks are in the queue at once, and now and then more than it holds. */
START_TEST(each_task_runs_once_whether_workers_wake_or_sleep)
{
    static int got[2][2 * QUEUE_LENGTH], wanted[2][2 * QUEUE_LENGTH];
    memcpy(got, wanted, sizeof got);
    Pool pool = {0};
    osort_pool_open(&pool, thread_counts[_i]);
    Tasks tasks[2] = {0};
    uint64_t state = 1;
    for (int round = 0; round < 1000; round++) {
        int lot = round % 2;
        size_t count = random_below(&state, round % 49 ? MOST_TASKS : 2 * QUEUE_LENGTH);
        osort_pool_finish(&pool, &tasks[lot]);
        tasks[lot] = (Tasks){.function = add_one, .argument = got[lot], .count = count};
        osort_pool_add(&pool, &tasks[lot]);
        for (size_t i = 0; i < count; i++) wanted[lot][i]++;
        if (round % 250 == 0) nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    for (int lot = 0; lot < 2; lot++) osort_pool_finish(&pool, &tasks[lot]);
    ck_assert_mem_eq(got, wanted, sizeof got);
    osort_pool_close(&pool);
}
END_TEST

START_TEST(a_pool_may_close_at_once)
{
    Pool pool = {0};
    for (int i = 0; i < 100; i++) {
        osort_pool_open(&pool, thread_counts[_i]);
        ck_assert_uint_eq(pool.threads, thread_counts[_i]);
        osort_pool_close(&pool);
    }
}
END_TEST

START_TEST(copies_join_stretches_at_any_alignment)
{
    static char source[BYTES], joined[STRETCHES * BYTES], got[STRETCHES * BYTES + 64];
    fill_bytes(source, BYTES, 2);
    Pool pool = {0};
    osort_pool_open(&pool, thread_counts[_i]);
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
        HostCopy copy = {.to = got + round,
                         .from = stretches,
                         .skip = skip,
                         .bytes = total - skip,
                         .bypass_cache = round % 2};
        copy.to[copy.bytes] = '!';
        osort_start_copy(&pool, &copy);
        osort_pool_finish(&pool, &copy.tasks);
        ck_assert(memcmp(copy.to, joined + skip, copy.bytes) == 0 && copy.to[copy.bytes] == '!');
    }
    osort_pool_close(&pool);
}
END_TEST

void add_tests(TCase *tests)
{
    int counts = COUNT(thread_counts);
    tcase_add_loop_test(tests, each_task_runs_once_whether_workers_wake_or_sleep, 0, counts);
    tcase_add_loop_test(tests, a_pool_may_close_at_once, 0, counts);
    tcase_add_loop_test(tests, copies_join_stretches_at_any_alignment, 0, counts);
}
