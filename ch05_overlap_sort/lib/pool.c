/* The thread pool. During a sort, jobs last about 0.1 ms and follow each other closely, while
 * waking a thread can take as long as a job. So a worker keeps looking for a while before it
 * sleeps. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own name, for sched_getaffinity */
#endif
#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 64,
    MOST_BY_DEFAULT = 16, /* enough to fill a PCIe 5 link */
    LOOKS_BEFORE_SLEEP = 2000,
};

struct Pool {
    /* These three change only while no task is unfinished. */
    void (*task)(void *job, size_t i);
    void *job;
    size_t count;

    atomic_size_t unclaimed, unfinished;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    unsigned worker_count;
    pthread_t workers[MOST_THREADS];
};

/* Runs tasks until none is left to claim. Returns whether it ran any. */
static bool run_tasks(Pool *pool)
{
    bool ran = false;
    size_t left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->task(pool->job, pool->count - left);
        atomic_fetch_sub(&pool->unfinished, 1);
        ran = true;
        left = atomic_load(&pool->unclaimed);
    }
    return ran;
}

static void sleep_until_needed(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    bool idle = atomic_load(&pool->unclaimed) == 0 && !atomic_load(&pool->closing);
    if (idle) pthread_cond_wait(&pool->wake, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_one(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pthread_cond_signal(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument)
{
    Pool *pool = argument;
    while (!atomic_load(&pool->closing)) {
        sleep_until_needed(pool);
        /* Whoever wakes first wakes the rest, which spares the caller that time. */
        pthread_cond_broadcast(&pool->wake);
        for (int looks = 0; looks < LOOKS_BEFORE_SLEEP && !atomic_load(&pool->closing); looks++) {
            if (run_tasks(pool)) looks = 0;
            sched_yield();
        }
    }
    return NULL;
}

void osort_pool_start(Pool *pool, void (*task)(void *job, size_t i), void *job, size_t count)
{
    osort_pool_finish(pool);
    pool->task = task;
    pool->job = job;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    wake_one(pool);
}

void osort_pool_finish(Pool *pool)
{
    run_tasks(pool);
    while (atomic_load(&pool->unfinished) > 0) sched_yield();
}

/* Counts the cores that this process may use: on a cluster, often few of the machine's. */
static unsigned default_threads(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return MOST_BY_DEFAULT;
    unsigned count = (unsigned)CPU_COUNT(&cores);
    return count < MOST_BY_DEFAULT ? count : MOST_BY_DEFAULT;
}

Pool *osort_pool_create(unsigned threads)
{
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);

    if (threads == 0) threads = default_threads();
    if (threads > MOST_THREADS) threads = MOST_THREADS;
    /* If the system refuses a thread, fewer do the same work. */
    while (pool->worker_count + 1 < threads &&
           pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) == 0)
        pool->worker_count++;
    return pool;
}

void osort_pool_destroy(Pool *pool)
{
    if (!pool) return;
    atomic_store(&pool->closing, true);
    wake_one(pool);
    for (unsigned i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
