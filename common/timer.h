/* Two clocks: the host's, and the GPU's own, which is read through events. Times are in ms.
 * On the simulator both follow its model. */
#ifndef COMMON_TIMER_H
#define COMMON_TIMER_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The host's clock. It does not wait for the GPU: synchronise first. */
double host_ms(void);

typedef struct {
    cudaEvent_t start, stop;
    cudaStream_t stream;
} EventTimer;

/* Times what `stream` does between the two calls. Stopping waits for it, and frees the timer. */
EventTimer event_timer_start(cudaStream_t stream);
double event_timer_stop(EventTimer timer);

/* The middle value, which one slow run cannot spoil. It reorders `values`. */
double median(double *values, size_t count);

/* The median time of `work(argument)`. Warm up first: a first call also loads its kernels.
 * The first waits for the GPU after each call; the second uses events in the default stream. */
double median_host_ms(void (*work)(void *), void *argument, size_t repeats);
double median_event_ms(void (*work)(void *), void *argument, size_t repeats);

double gb_per_second(size_t bytes, double ms);

#ifdef __cplusplus
}
#endif
#endif
