/* A kernel that works in rounds, with a barrier after each and most threads idle, as in a
 * reduction.
 */
#ifndef TESTS_SIM_RACES_ROUNDS_H
#define TESTS_SIM_RACES_ROUNDS_H

#include <cuda_runtime.h>

enum { BLOCKS = 24, MOST_IN_BLOCK = 100 };

/* The threads from `first` on do something in one round, which may be one that never comes. */
typedef struct {
    int round, first;
} Event;

typedef struct {
    int threads, rounds;
    unsigned seed;
    Event returns, breaks, strays, races, votes;
} Plan;

/* How many threads work in a round: often none, and at most half. */
static inline __host__ __device__ int workers(unsigned seed, int round, int threads)
{
    unsigned random = (seed + (unsigned)round) * 2654435761U >> 16;
    return random % 4 ? 0 : (int)((random % 256 + 1) * (unsigned)threads / 512);
}

#ifdef __cplusplus
extern "C"
#endif
    /* Each block leaves its first thread's sum in `sums`. Only the last block makes mistakes. */
    void
    run_rounds(Plan plan, unsigned *sums);

#endif
