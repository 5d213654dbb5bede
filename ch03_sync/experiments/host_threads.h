/* Four jobs for CPU threads, each needing another kind of synchronisation. gpu_threads.cu does the
 * same four on the GPU. */
#ifndef CH03_HOST_THREADS_H
#define CH03_HOST_THREADS_H

#include <stddef.h>

/* Both count to n, with several threads adding one at a time. */
unsigned host_count_with_mutex(size_t n);
unsigned host_count_with_atomic(size_t n);

/* -INFINITY if n is 0. */
float host_largest(const float *values, size_t n);

/* One thread squares each input, and hands it to another, which stores it. */
void host_hand_over(const float *in, float *out, size_t n);

#endif
