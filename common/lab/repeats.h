/* Timing something several times, and keeping the middle figure. Times are in ms. */
#ifndef COMMON_LAB_REPEATS_H
#define COMMON_LAB_REPEATS_H

#include "common/timer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The middle value, which one slow run cannot spoil. It reorders `values`. */
double median(double *values, size_t count);

/* The median time of `work(argument)`. Warm up first: a first call also loads its kernels.
 * The first waits for the GPU after each call; the second uses events in the default stream. */
double median_host_ms(void (*work)(void *), void *argument, size_t repeats);
double median_event_ms(void (*work)(void *), void *argument, size_t repeats);

#ifdef __cplusplus
}
#endif
#endif
