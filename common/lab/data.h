/* Test data. The same seed gives the same numbers on every machine, so a failure can be repeated.
 * Random data matters: zeros hide swapped buffers and elements that were never written. */
#ifndef COMMON_LAB_DATA_H
#define COMMON_LAB_DATA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The next number of the sequence. Start `state` at any seed. */
uint64_t random_next(uint64_t *state);

/* A number from 0 to limit - 1. */
uint64_t random_below(uint64_t *state, uint64_t limit);

void fill_bytes(void *bytes, size_t count, uint64_t seed);
void fill_ints(int *values, size_t count, int low, int high, uint64_t seed); /* high is included */
void fill_floats(float *values, size_t count, float low, float high, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
