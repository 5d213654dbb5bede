/* One sorting job for the benchmark: its data, its timing and the check of its result. */
#ifndef CH05_BENCH_WORKLOAD_H
#define CH05_BENCH_WORKLOAD_H

#include "tests/speed/sort/keys.h"

#include <stdbool.h>

typedef struct {
    KeyType type;
    size_t value_size; /* 0, or a multiple of 4 */
    Pattern pattern;
    size_t rows, row_length;
    bool pinned;
    struct overlap_sort_arrays arrays; /* set by workload_fill() */
} Workload;

/* The workload of the main tables: random 32-bit keys with 32-bit values. */
Workload plain_workload(size_t rows, size_t row_length, bool pinned);

size_t workload_pairs(const Workload *work);
size_t workload_bytes(const Workload *work);

/* Gives it arrays and fills the inputs. Workloads in one kind of memory share those arrays. */
void workload_fill(Workload *work);

/* Spoils the outputs, so that one that is never written cannot pass. */
void workload_spoil(const Workload *work);
void workload_check(const Workload *work, const char *who);

#endif
