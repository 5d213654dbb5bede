/* Host threads that share out the tasks of one job at a time. They never call CUDA. */
#ifndef OVERLAP_SORT_POOL_H
#define OVERLAP_SORT_POOL_H

#include <stddef.h>

typedef struct Pool Pool;

/* `threads` counts the caller, who works too; 0 means one a core. Returns NULL without memory. */
Pool *osort_pool_create(unsigned threads);
void osort_pool_destroy(Pool *pool);

/* Finishes any earlier job, then sets the workers to call task(job, i) for each i below `count`. */
void osort_pool_start(Pool *pool, void (*task)(void *job, size_t i), void *job, size_t count);

/* Joins in, and returns when every task has ended. */
void osort_pool_finish(Pool *pool);

#endif
