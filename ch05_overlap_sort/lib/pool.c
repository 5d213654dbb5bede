/* The thread pool. During a sort, tasks last some microseconds and follow each other closely, while
 * waking a thread can take a hundred. So the queue needs no lock, and a worker keeps looking at it
 * for a while before it sleeps. */
#include "pool.h"

#include "cores.h"

#include <sched.h>

enum {
    MOST_BY_DEFAULT = 16, /* enough to fill a PCIe 5 link */
    LOOKS_BEFORE_SLEEP = 2000,
};

/* Returns whether there was a task to do. */
static bool do_next_task(Pool *pool)
{
    size_t ticket = atomic_load(&pool->claimed);
    while (ticket < atomic_load(&pool->added)) {
        /* Read the entry first: once it is claimed, the owner may write over it. */
        Tasks *tasks = atomic_load(&pool->queue[ticket % QUEUE_LENGTH]);
        if (!atomic_compare_exchange_weak(&pool->claimed, &ticket, ticket + 1)) continue;
        tasks->function(tasks->argument, ticket - tasks->first_ticket);
        atomic_fetch_sub(&tasks->unfinished, 1);
        return true;
    }
    return false;
}

void osort_pool_help(Pool *pool)
{
    if (!do_next_task(pool)) sched_yield();
}

void osort_pool_finish(Pool *pool, Tasks *tasks)
{
    while (!tasks_done(tasks)) osort_pool_help(pool);
}

static void sleep_until_needed(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    bool idle = atomic_load(&pool->claimed) == atomic_load(&pool->added);
    if (idle && !atomic_load(&pool->closing)) pthread_cond_wait(&pool->wake, &pool->lock);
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
        for (int looks = 0; looks < LOOKS_BEFORE_SLEEP && !atomic_load(&pool->closing); looks++) {
            while (do_next_task(pool)) looks = 0;
            sched_yield();
        }
        sleep_until_needed(pool);
        /* Whoever wakes first wakes the rest, which spares the owner that time. */
        pthread_cond_broadcast(&pool->wake);
    }
    return NULL;
}

void osort_pool_add(Pool *pool, Tasks *tasks)
{
    size_t ticket = tasks->first_ticket = atomic_load(&pool->added);
    size_t end = ticket + tasks->count;
    atomic_store(&tasks->unfinished, tasks->count);
    while (ticket < end) {
        size_t stop = smaller(end, atomic_load(&pool->claimed) + QUEUE_LENGTH);
        for (; ticket < stop; ticket++)
            atomic_store_explicit(&pool->queue[ticket % QUEUE_LENGTH], tasks, memory_order_relaxed);
        atomic_store(&pool->added, ticket);
        wake_one(pool);
        if (ticket < end) osort_pool_help(pool); /* the queue is full */
    }
}

void osort_pool_open(Pool *pool, unsigned threads)
{
    if (pool->threads > 0) return;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    atomic_store(&pool->closing, false);

    size_t wanted =
        threads ? smaller(threads, MOST_THREADS) : smaller(osort_usable_cores(), MOST_BY_DEFAULT);
    /* If the system refuses a thread, fewer do the same work. */
    pool->threads = 1;
    while (pool->threads < wanted &&
           pthread_create(&pool->workers[pool->threads - 1], NULL, work, pool) == 0)
        pool->threads++;
}

void osort_pool_close(Pool *pool)
{
    if (pool->threads == 0) return;
    atomic_store(&pool->closing, true);
    wake_one(pool);
    for (unsigned i = 0; i + 1 < pool->threads; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    pool->threads = 0;
}
