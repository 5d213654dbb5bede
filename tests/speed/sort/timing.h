/* Times a workload. Times are medians in ms, after a call to warm up, and each sort is checked. */
#ifndef CH05_BENCH_TIMING_H
#define CH05_BENCH_TIMING_H

#include "tests/speed/sort/workload.h"

double time_sort(const Workload *work, const char *who, void (*sort)(void *), void *argument);
double time_library(const Workload *work);

/* A ratio of two times needs both taken in turns, as a shared machine's speed drifts. */
typedef struct {
    double library_ms, other_ms;
} Race;

Race race_copies(const Workload *work);
Race race_capped(const Workload *work, size_t device_limit);
Race race_serial(const Workload *work, unsigned threads);

/* Both sides start from nothing, sort once, and free everything. */
Race race_once(const Workload *work);

/* These die on an error. */
struct overlap_sorter *make_sorter(size_t device_limit, unsigned threads);
double time_one_call(const Workload *work, struct overlap_sorter *sorter);

#endif
