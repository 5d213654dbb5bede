/* One call of the library on made-up data, with what the C library's qsort says it should give. */
#ifndef TESTS_CH05_TRIAL_H
#define TESTS_CH05_TRIAL_H

#include "tests/speed/sort/keys.h"

#include <stdbool.h>

enum { KEYS_IN, KEYS_OUT, VALUES_IN, VALUES_OUT, ARRAYS };
enum { ALL_PINNED = (1 << ARRAYS) - 1 };

typedef struct {
    KeyType type;
    Pattern pattern;
    size_t value_size;
    size_t rows, row_length;
    unsigned pinned; /* a bit for each of the four arrays */
    bool keys_in_place, values_in_place;
    size_t misalignment; /* in bytes, of every array */
    uint64_t seed;

    /* Set by trial_start(). Each block holds an array between two guard zones. */
    struct overlap_sort_arrays arrays;
    char *blocks[ARRAYS], *before[ARRAYS], *after[ARRAYS];
    size_t block_bytes[ARRAYS];
} Trial;

/* Random floats with 4-byte values, in ordinary memory, not in place. */
Trial plain_trial(size_t rows, size_t row_length);

void trial_start(Trial *trial);
int trial_sort(const Trial *trial, struct overlap_sorter *sorter);
void trial_end(Trial *trial);

/* These look at every byte of every block: outputs, inputs and guard zones. */
bool trial_is_sorted(const Trial *trial);
bool trial_is_untouched(const Trial *trial);

/* All of the above, as a Check assertion. */
void assert_sorts(struct overlap_sorter *sorter, Trial trial);

struct overlap_sorter *new_sorter(size_t device_limit);

/* A sorter whose thresholds are so low that a few thousand pairs take the routes of billions. */
struct overlap_sorter *new_miniature_sorter(size_t device_limit);

#endif
