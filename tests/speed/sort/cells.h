/* The cells of the benchmark's Markdown tables. */
#ifndef CH05_BENCH_CELLS_H
#define CH05_BENCH_CELLS_H

#include "tests/speed/sort/timing.h"

void print_count(size_t count);
void print_ms(double ms);

/* Both times, and how they compare. */
void print_beside_floor(Race race);
void print_against_peer(Race race);

#endif
