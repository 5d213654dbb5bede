/* What the shims should give, worked out by plain C loops on host memory. */
#ifndef TOOLBOX_REFERENCE_H
#define TOOLBOX_REFERENCE_H

#include "reduce.h"
#include "reorder.h"
#include "simulate.h"

double cpu_sum(const float *values, size_t n);
double cpu_sum_of_squares(const float *values, size_t n, double about);
Summary cpu_summarise(const float *values, size_t n);
size_t cpu_longest_collatz(size_t n);

void cpu_histogram(const int *values, size_t n, int *counts, int bins);
void cpu_running_totals(const int *values, size_t n, int *totals);
size_t cpu_keep_above(const int *values, size_t n, int limit, int *kept, int *indices);
void cpu_odd_then_even(const int *values, size_t n, int *out);
void cpu_sort(int *values, size_t n);

void scatter_particles(Particle *particles, size_t n);

/* Returns how many are left. */
size_t cpu_particle_step(Particle *particles, size_t n);

#endif
