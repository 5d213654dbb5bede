/* What the host's memory allows: a sort's copies of ordinary memory, with no sort. */
#ifndef CH05_BENCH_STAGED_COPIES_H
#define CH05_BENCH_STAGED_COPIES_H

#include "tests/speed/sort/workload.h"

/* For a plain workload of one row. A median in ms. */
double time_staged_copies(const Workload *work, unsigned threads);

#endif
