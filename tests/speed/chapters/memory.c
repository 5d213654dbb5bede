#include "memory.h"

#include "peers.h"
#include "speed.h"

#include "ch01_grid_block_thread/experiments/additions.h"
#include "ch03_sync/experiments/groups.h"
#include "ch03_sync/experiments/ladder.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdio.h>
#include <stdlib.h>

/* Powers of two, and primes between them. */
static const size_t SIZES[] = {1 << 20, 1 << 24, 30000001, 100000007, 1 << 28};
enum { SIZE_COUNT = sizeof SIZES / sizeof SIZES[0] };

static void add_wide(void *job)
{
    CUDA_CHECK(launch_vec_add_wide(*(Addition *)job));
}

/* Copies the first half of the three arrays over the second: as many bytes as the addition. */
static void copy_as_much(void *argument)
{
    Addition *job = argument;
    size_t count = (job->n * 3 / 2 + 63) / 64 * 64;
    CUDA_CHECK(cudaMemcpy(job->a + count, job->a, count * sizeof(float), cudaMemcpyDeviceToDevice));
}

static void time_one_addition(size_t n)
{
    size_t spacing = (n + 127) / 128 * 128, bytes = 3 * n * sizeof(float);
    float *values = host_array(3 * spacing, sizeof *values), *want = values;
    fill_floats(values, 3 * spacing, -1, 1, 1);
    float *arrays = device_copy_of(values, 3 * spacing, sizeof *values);
    Addition job = {arrays, arrays + spacing, arrays + 2 * spacing, n, 256};
    for (size_t i = 0; i < n; i++) want[i] += values[spacing + i];

    add_wide(&job);
    CUDA_CHECK(cudaMemcpy(values + spacing, job.c, n * sizeof(float), cudaMemcpyDeviceToHost));
    if (verify_floats("vec_add_wide", values + spacing, want, n, 0)) {
        double ours = speed_of(add_wide, &job, bytes), copy = speed_of(copy_as_much, &job, bytes);
        printf("  %10zu %13.0f %8.0f %7.1f%%\n", n, ours, copy, 100 * ours / copy);
    }
    CUDA_CHECK(cudaFree(arrays));
    free(values);
}

void time_vec_add(void)
{
    puts("      floats  vec_add_wide     copy    share");
    for (int i = 0; i < SIZE_COUNT; i++)
        if (card_has_room(3 * SIZES[i] * sizeof(float))) time_one_addition(SIZES[i]);
}

typedef struct {
    Sum job;
    void *scratch;
    size_t scratch_bytes;
    float thrust_total;
} Race;

static void with_rung_5(void *race)
{
    CUDA_CHECK(launch_rung_wide(((Race *)race)->job));
}

static void with_rung_7(void *race)
{
    CUDA_CHECK(launch_rung_grid(((Race *)race)->job));
}

static void with_cub(void *argument)
{
    Race *race = argument;
    CUDA_CHECK(sum_with_cub(race->job, race->scratch, race->scratch_bytes));
}

static void with_thrust(void *argument)
{
    Race *race = argument;
    CUDA_CHECK(sum_with_thrust(race->job, &race->thrust_total));
}

static double speed_of_sum(const char *name, void (*work)(void *), Race *race, double want)
{
    float total;
    CUDA_CHECK(cudaMemset(race->job.total, 0xff, sizeof total));
    work(race);
    CUDA_CHECK(cudaMemcpy(&total, race->job.total, sizeof total, cudaMemcpyDeviceToHost));
    if (!verify_number(name, work == with_thrust ? race->thrust_total : total, want, 0)) return 0;
    return speed_of(work, race, race->job.n * sizeof(float));
}

static void time_one_sum(size_t n)
{
    double want;
    Race race = {.job = sum_create(n, &want)};
    race.scratch_bytes = cub_scratch_bytes(race.job);
    race.scratch = device_array(race.scratch_bytes, 1);

    double wide = speed_of_sum("rung 5", with_rung_5, &race, want);
    double grid = speed_of_sum("rung 7", with_rung_7, &race, want);
    double cub = speed_of_sum("CUB", with_cub, &race, want);
    double thrust = speed_of_sum("Thrust", with_thrust, &race, want);
    printf("  %10zu %8.0f %8.0f %8.0f %8.0f %12.1f%%\n", n, wide, grid, cub, thrust,
           100 * grid / cub);
    CUDA_CHECK(cudaFree(race.scratch));
    sum_destroy(race.job);
}

void time_sums(void)
{
    puts("      floats   rung 5   rung 7      CUB   Thrust  rung 7 / CUB");
    for (int i = 0; i < SIZE_COUNT; i++)
        if (card_has_room(SIZES[i] * sizeof(float))) time_one_sum(SIZES[i]);
}
