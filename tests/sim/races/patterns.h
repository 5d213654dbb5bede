/* A kernel whose threads walk through two arrays in regular patterns, as most real ones do. */
#ifndef TESTS_SIM_RACES_PATTERNS_H
#define TESTS_SIM_RACES_PATTERNS_H

#include <cuda_runtime.h>
#include <stdbool.h>

enum { WALKS = 4, ELEMENTS = 1000 };

/* The even walks read the first array. The odd ones write, to that or to the second. */
typedef struct {
    bool writes_second;
    int start, per_thread, per_row, per_round;
    int end, skipped; /* a thread leaves out this index, and all from the end on */
} Walk;

typedef struct {
    int blocks, threads, row, rounds;
    Walk walks[WALKS];
} Pattern;

/* -1 where the thread does nothing. */
static inline __host__ __device__ int index_in(Walk walk, int row, int thread, int round)
{
    int index = walk.start + thread % row * walk.per_thread + thread / row * walk.per_row +
                round * walk.per_round;
    return index < 0 || index >= walk.end || index == walk.skipped ? -1 : index;
}

#ifdef __cplusplus
extern "C"
#endif
    /* Each write stores its thread's number, plus a half of the sum of all that it has read. */
    void
    walk_pattern(Pattern pattern, float *first, float *second);

#endif
