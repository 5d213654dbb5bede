/* overlap_sort: a stable GPU sort of host arrays that hides the sorting under the copies.
 *
 *     struct overlap_sorter *sorter;
 *     struct overlap_sort_arrays arrays = {
 *         .key_type = OVERLAP_SORT_F32, .keys = depth, .sorted_keys = depth,
 *         .value_size = sizeof *points, .values = points, .sorted_values = points};
 *     int error = overlap_sorter_create(&sorter, NULL);
 *     if (!error) error = overlap_sort(sorter, &arrays, count);
 *     if (error) fprintf(stderr, "%s\n", overlap_sort_error_string(error));
 *     overlap_sorter_destroy(sorter);
 *
 * Functions return 0, a negative code from the list below, or a positive cudaError_t. Every check
 * and allocation comes before the first write, so a refused call leaves the arrays as they were.
 * A sorter serves one thread at a time; separate sorters are independent. */
#ifndef OVERLAP_SORT_H
#define OVERLAP_SORT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum overlap_sort_error {
    OVERLAP_SORT_OK = 0,
    OVERLAP_SORT_NULL_ARGUMENT = -1,
    OVERLAP_SORT_BAD_KEY_TYPE = -2,
    OVERLAP_SORT_NO_VALUE_SIZE = -3,
    OVERLAP_SORT_TOO_LARGE = -4,
    OVERLAP_SORT_ARRAYS_OVERLAP = -5,
    OVERLAP_SORT_DEVICE_POINTER = -6,
    OVERLAP_SORT_LIMIT_TOO_SMALL = -7,
    OVERLAP_SORT_NO_HOST_MEMORY = -8,
};

/* Floats sort as in NumPy: -0.0 ties with +0.0, and all NaNs tie, after +inf. No bit changes. */
enum overlap_sort_key_type {
    OVERLAP_SORT_U32,
    OVERLAP_SORT_I32,
    OVERLAP_SORT_F32,
    OVERLAP_SORT_U64,
    OVERLAP_SORT_I64,
    OVERLAP_SORT_F64,
};

/* Host arrays, pinned or ordinary in any mix, at any alignment. To sort in place, give an input as
 * its own output; an output may overlap nothing else. For keys alone, leave the last three zero. */
struct overlap_sort_arrays {
    enum overlap_sort_key_type key_type;
    const void *keys;
    void *sorted_keys;
    size_t value_size; /* in bytes */
    const void *values;
    void *sorted_values;
};

/* Zero asks for the default. */
struct overlap_sort_options {
    size_t device_limit; /* the most bytes of device memory to hold; default: what is free */
    unsigned threads; /* to copy ordinary memory, with the caller's; default: one a usable core */
};

/* Owns streams, buffers and threads, and keeps them from one sort to the next. */
struct overlap_sorter;

/* Makes a sorter on the current device, for any thread to use. `options` may be NULL. On failure
 * *sorter is NULL. */
int overlap_sorter_create(struct overlap_sorter **sorter,
                          const struct overlap_sort_options *options);

/* Accepts NULL. */
void overlap_sorter_destroy(struct overlap_sorter *sorter);

/* Sorts `count` pairs by ascending key, equal keys in their first order, and waits for the end. */
int overlap_sort(struct overlap_sorter *sorter, const struct overlap_sort_arrays *arrays,
                 size_t count);

/* The same for each row of a row-major matrix. */
int overlap_sort_rows(struct overlap_sorter *sorter, const struct overlap_sort_arrays *arrays,
                      size_t rows, size_t row_length);

const char *overlap_sort_error_string(int error);

#ifdef __cplusplus
}
#endif

#endif
