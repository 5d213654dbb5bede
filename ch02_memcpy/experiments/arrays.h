/* What every part of chapter 2 starts from: one array of random numbers, in three kinds of memory.
 * Ordinary memory, from malloc, is what CUDA's documents call pageable. */
#ifndef CH02_ARRAYS_H
#define CH02_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t n, bytes;
    unsigned *original; /* never changed, so that there is something to check against */
    unsigned *ordinary, *pinned, *device;
    unsigned *spare; /* for arrays_check() */
} Arrays;

/* What --n asks for. */
extern size_t array_length;

/* All three arrays, holding the original again. They are allocated once, as that is slow. */
Arrays fresh_arrays(void);
void free_arrays(void);

/* What launch_step does, done by the CPU. */
void step_on_cpu(unsigned *values, size_t n);

/* Whether `got`, in any kind of memory, holds the original after so many steps. */
bool arrays_check(const Arrays *arrays, const unsigned *got, int steps);

#endif
