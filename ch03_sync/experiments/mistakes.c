/* Runs the kernels of wrong_sums.cu. A race may show only now and then, so each has many tries. */
#include "mistakes.h"

#include "wrong_sums.h"

#include "common/lab/verify.h"

#include <stdio.h>

enum { RUNS = 100 };

static void try_sum(cudaError_t (*launch)(Sum))
{
    double want;
    Sum job = sum_create((size_t)256 * THREADS, &want);
    int wrong = 0;
    for (int run = 0; run < RUNS; run++) wrong += sum_run(launch, job) != want;
    if (verify(wrong == 0, "the sum, in %d of %d runs", wrong, RUNS))
        printf("  right in all %d runs, by luck: add --check\n", RUNS);
    sum_destroy(job);
}

void try_no_barrier(void)
{
    try_sum(launch_no_barrier);
}

void try_divergent_barrier(void)
{
    try_sum(launch_divergent_barrier);
}

void try_lockstep(void)
{
    try_sum(launch_lockstep);
}

void try_grid_barrier(void)
{
    try_sum(launch_grid_barrier);
}

void try_volatile(void)
{
    try_sum(launch_volatile);
}
