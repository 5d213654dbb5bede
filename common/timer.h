/* Two timers: the host's, and the GPU's own, which is read through events. Times are in ms. On the
 * simulator both follow its model. Everything is in this header, so there is nothing to link. */
#ifndef COMMON_TIMER_H
#define COMMON_TIMER_H

#include "errors.h"

#include <time.h>

/* The host's clock. It does not wait for the GPU: synchronise first. */
static inline double host_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef struct {
    cudaEvent_t start, stop;
    cudaStream_t stream;
} EventTimer;

/* Times what `stream` does from here to event_timer_stop(). */
static inline EventTimer event_timer_start(cudaStream_t stream)
{
    EventTimer timer = {NULL, NULL, stream};
    CUDA_CHECK(cudaEventCreate(&timer.start));
    CUDA_CHECK(cudaEventCreate(&timer.stop));
    CUDA_CHECK(cudaEventRecord(timer.start, stream));
    return timer;
}

/* Waits for the stream, and frees the timer. */
static inline double event_timer_stop(EventTimer timer)
{
    float ms;
    CUDA_CHECK(cudaEventRecord(timer.stop, timer.stream));
    CUDA_CHECK(cudaEventSynchronize(timer.stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, timer.start, timer.stop));
    CUDA_CHECK(cudaEventDestroy(timer.start));
    CUDA_CHECK(cudaEventDestroy(timer.stop));
    return ms;
}

static inline double gb_per_second(size_t bytes, double ms)
{
    return ms > 0 ? (double)bytes / ms * 1e-6 : 0;
}

#endif
