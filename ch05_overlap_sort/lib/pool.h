/* Host threads that take tasks from one queue, in order. They never call CUDA. */
#ifndef OVERLAP_SORT_POOL_H
#define OVERLAP_SORT_POOL_H

#include "basics.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_THREADS = 64, QUEUE_LENGTH = 1024 };

/* Tasks that call function(argument, i) for each i below `count`. */
typedef struct {
    void (*function)(void *argument, size_t i);
    void *argument;
    size_t count;

    size_t first_ticket; /* these two are the pool's */
    atomic_size_t unfinished;
} Tasks;

/* Each task gets the next ticket, and waits in queue[ticket % QUEUE_LENGTH]. Only the thread that
 * owns the pool adds tasks. Any thread may claim one. */
typedef struct {
    atomic_size_t added;
    _Atomic(Tasks *)
        queue[QUEUE_LENGTH]; /* lies between the counters, so they share no cache line */
    atomic_size_t claimed;

    unsigned threads; /* the owner included; 0 while the pool is closed */
    pthread_t workers[MOST_THREADS];
    atomic_bool closing;
    pthread_mutex_t lock; /* only for sleeping and waking */
    pthread_cond_t wake;
} Pool;

/* `pool` starts zeroed. `threads` counts the owner, who works too; 0 means one a usable core.
 * Opening an open pool, or closing a closed one, does nothing. */
void osort_pool_open(Pool *pool, unsigned threads);
void osort_pool_close(Pool *pool);

/* `tasks` must stay as it is until they are done. */
void osort_pool_add(Pool *pool, Tasks *tasks);

static inline bool tasks_done(Tasks *tasks)
{
    return atomic_load(&tasks->unfinished) == 0;
}

/* Does the next task or, if there is none, lets another thread have the core for a moment. */
void osort_pool_help(Pool *pool);

/* Helps until `tasks` are done. */
void osort_pool_finish(Pool *pool, Tasks *tasks);

#endif
