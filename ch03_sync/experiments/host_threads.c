/* Synchronisation as a C programmer knows it: pthreads and C11 atomics, with no CUDA at all. */
#include "host_threads.h"

#include "common/errors.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

enum { WORKERS = 4 };

/* What the threads of one job have in common. */
typedef struct {
    const float *in;
    float *out;
    size_t n;
    pthread_mutex_t mutex;
    unsigned count; /* guarded by the mutex, as are the next two */
    float slot;
    bool slot_full;
    pthread_cond_t slot_changed;
    atomic_uint atomic_count;
    _Atomic float largest;
} Shared;

/* Worker w takes items w, w + WORKERS, and so on: a grid-stride loop, on the CPU. */
typedef struct {
    Shared *shared;
    size_t first;
} Worker;

static void run_workers(Shared *shared, void *(*work)(void *), size_t count)
{
    pthread_mutex_init(&shared->mutex, NULL);
    pthread_cond_init(&shared->slot_changed, NULL);
    pthread_t threads[WORKERS];
    Worker workers[WORKERS];
    for (size_t w = 0; w < count; w++) {
        workers[w] = (Worker){shared, w};
        int error = pthread_create(&threads[w], NULL, work, &workers[w]);
        if (error) die("cannot start a thread: %s", strerror(error));
    }
    for (size_t w = 0; w < count; w++) pthread_join(threads[w], NULL);
    pthread_cond_destroy(&shared->slot_changed);
    pthread_mutex_destroy(&shared->mutex);
}

static void *count_with_mutex(void *argument)
{
    Worker *worker = argument;
    Shared *shared = worker->shared;
    for (size_t i = worker->first; i < shared->n; i += WORKERS) {
        pthread_mutex_lock(&shared->mutex);
        shared->count += 1;
        pthread_mutex_unlock(&shared->mutex);
    }
    return NULL;
}

unsigned host_count_with_mutex(size_t n)
{
    Shared shared = {.n = n};
    run_workers(&shared, count_with_mutex, WORKERS);
    return shared.count;
}

static void *count_with_atomic(void *argument)
{
    Worker *worker = argument;
    for (size_t i = worker->first; i < worker->shared->n; i += WORKERS)
        atomic_fetch_add(&worker->shared->atomic_count, 1);
    return NULL;
}

unsigned host_count_with_atomic(size_t n)
{
    Shared shared = {.n = n};
    run_workers(&shared, count_with_atomic, WORKERS);
    return shared.atomic_count;
}

static void *raise_largest(void *argument)
{
    Worker *worker = argument;
    Shared *shared = worker->shared;
    for (size_t i = worker->first; i < shared->n; i += WORKERS) {
        float seen = shared->largest, mine = shared->in[i];
        while (mine > seen && !atomic_compare_exchange_weak(&shared->largest, &seen, mine)) {
            /* Another thread got in first. The failed exchange has updated `seen`: try again. */
        }
    }
    return NULL;
}

float host_largest(const float *values, size_t n)
{
    Shared shared = {.in = values, .n = n, .largest = -INFINITY};
    run_workers(&shared, raise_largest, WORKERS);
    return shared.largest;
}

/* The producer waits for an empty slot, and the consumer for a full one. */
static void *produce_or_consume(void *argument)
{
    Worker *worker = argument;
    Shared *shared = worker->shared;
    bool consumer = worker->first == 1;
    for (size_t i = 0; i < shared->n; i++) {
        pthread_mutex_lock(&shared->mutex);
        while (shared->slot_full != consumer)
            pthread_cond_wait(&shared->slot_changed, &shared->mutex);
        if (consumer)
            shared->out[i] = shared->slot;
        else
            shared->slot = shared->in[i] * shared->in[i];
        shared->slot_full = !consumer;
        pthread_cond_signal(&shared->slot_changed);
        pthread_mutex_unlock(&shared->mutex);
    }
    return NULL;
}

void host_hand_over(const float *in, float *out, size_t n)
{
    Shared shared = {.in = in, .out = out, .n = n};
    run_workers(&shared, produce_or_consume, 2);
}
