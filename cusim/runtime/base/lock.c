#include "cusim/runtime/base/lock.h"

#include "cusim/runtime/base/host_work.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static __thread int lock_depth;

int lock(void)
{
    if (lock_depth++ == 0) pthread_mutex_lock(&mutex);
    return lock_depth;
}

void unlock(void)
{
    if (--lock_depth > 0) return;
    pthread_mutex_unlock(&mutex);
    host_work_resume();
}

void unlock_at_end_of_scope(const int *unused)
{
    (void)unused;
    unlock();
}
