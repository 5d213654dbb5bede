/* What the library is measured against. Times are medians in ms, and every sort is checked. */
#ifndef CH05_BENCH_PEERS_H
#define CH05_BENCH_PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "tests/speed/sort/timing.h"

/* peers.cu: for a plain workload of one row. */
double time_plain_thrust(const Workload *work);
double time_best_serial(const Workload *work);

/* python_peers.c: peers.py, run once for all the sizes. A peer that is not installed gives NAN. */
void run_python_peers(const size_t *sizes, size_t count);
double python_time(const char *peer, const Workload *work);

#ifdef __cplusplus
}
#endif
#endif
