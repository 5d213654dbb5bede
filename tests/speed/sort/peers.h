/* What the library is measured against. Times are medians in ms, and every sort is checked. */
#ifndef CH05_BENCH_PEERS_H
#define CH05_BENCH_PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/speed/sort/timing.h"

/* For a plain workload of one row. */
double time_plain_thrust(const Workload *work);
double time_best_serial(const Workload *work);
double time_cpu_sort(const Workload *work);

/* The best serial sort once, with its allocations and frees. `work` is a Workload. */
void best_serial_once(void *work);

/* One warm call of the best serial sort, to take turns with. */
typedef struct Serial Serial;
Serial *serial_create(const Workload *work);
void best_serial(void *serial);
void serial_destroy(Serial *serial);

#ifdef __cplusplus
}
#endif
#endif
