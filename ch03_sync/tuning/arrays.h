/* The arrays that a ladder works on, and the checking of what a rung made of them. */
#ifndef CH03_TUNING_ARRAYS_H
#define CH03_TUNING_ARRAYS_H

#include "table.h"

typedef struct {
    float *values, *want; /* on the host: the input, and room for the right result */
    float *got;           /* on the host: room for a copy of `out` */
    float *in, *out;      /* on the device */
    size_t out_count;
} Arrays;

/* Random whole numbers from -8 to 8, none of them 0. A float holds their sums and products exactly,
 * so a result is the same in whatever order it is added up. Free them with free(). */
float *small_numbers(size_t count, unsigned seed);

/* The input is small numbers. `want` is left for the caller to fill. */
Arrays arrays_create(size_t in_count, size_t out_count);
void arrays_destroy(Arrays arrays);

/* Whether `out` holds `want`. It is then wiped, so that no rung passes on the last one's work. */
bool arrays_verify(Arrays arrays, const char *name, double tolerance);

/* Starts a table whose floor is the card's own copy, reading and writing this many floats in all.
 */
void table_start_with_copy(size_t floats_moved);

#endif
