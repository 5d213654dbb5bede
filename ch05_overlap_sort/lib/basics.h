/* Small things that every file of the library uses. */
#ifndef OVERLAP_SORT_BASICS_H
#define OVERLAP_SORT_BASICS_H

#include <stdbool.h>
#include <stddef.h>

/* Passes any error, ours or CUDA's, up to the caller. */
#define TRY(...)                                                                                   \
    do {                                                                                           \
        int try_error = (__VA_ARGS__);                                                             \
        if (try_error) return try_error;                                                           \
    } while (0)

enum {
    ALIGNMENT = 256, /* of what cudaMalloc returns, and of every block that we cut from it */
    HUGE_PAGE = 2 << 20,
};

/* The items from `first` up to, but not including, `end`. */
typedef struct {
    size_t first, end;
} Range;

static inline size_t length_of(Range range)
{
    return range.end - range.first;
}

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t divide_up(size_t n, size_t step)
{
    return (n + step - 1) / step;
}

static inline size_t round_up(size_t n, size_t step)
{
    return divide_up(n, step) * step;
}

#endif
