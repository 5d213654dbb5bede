/* PyTorch and CuPy, timed by peers.py. */
#ifndef CH05_BENCH_PYTHON_PEERS_H
#define CH05_BENCH_PYTHON_PEERS_H

#include "tests/speed/sort/workload.h"

/* Runs peers.py once, for all the sizes. */
void run_python_peers(const size_t *sizes, size_t count);

/* A median in ms, or NAN for a peer that is not installed. */
double python_time(const char *peer, const Workload *work);

#endif
