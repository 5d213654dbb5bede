#include "reference.h"

#include "common/lab/data.h"

#include <stdlib.h>

double cpu_sum(const float *values, size_t n)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++) sum += values[i];
    return sum;
}

double cpu_sum_of_squares(const float *values, size_t n, double about)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++) sum += (values[i] - about) * (values[i] - about);
    return sum;
}

Summary cpu_summarise(const float *values, size_t n)
{
    Summary summary = {.mean = cpu_sum(values, n) / (double)n};
    summary.variance = cpu_sum_of_squares(values, n, summary.mean) / (double)n;
    for (size_t i = 1; i < n; i++)
        if (values[i] > values[summary.largest_at]) summary.largest_at = i;
    return summary;
}

size_t cpu_longest_collatz(size_t n)
{
    size_t best = 0;
    int most = -1;
    for (size_t start = 1; start <= n; start++) {
        int steps = 0;
        for (uint64_t x = start; x != 1; steps++) x = x % 2 ? 3 * x + 1 : x / 2;
        if (steps > most) {
            most = steps;
            best = start;
        }
    }
    return best;
}

void cpu_histogram(const int *values, size_t n, int *counts, int bins)
{
    for (int bin = 0; bin < bins; bin++) counts[bin] = 0;
    for (size_t i = 0; i < n; i++)
        if (values[i] >= 0 && values[i] < bins) counts[values[i]]++;
}

void cpu_running_totals(const int *values, size_t n, int *totals)
{
    for (size_t i = 0; i < n; i++) totals[i] = i == 0 ? 0 : totals[i - 1] + values[i - 1];
}

size_t cpu_keep_above(const int *values, size_t n, int limit, int *kept, int *indices)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        if (values[i] <= limit) continue;
        kept[count] = values[i];
        indices[count++] = (int)i;
    }
    return count;
}

void cpu_odd_then_even(const int *values, size_t n, int *out)
{
    for (size_t i = 0; i < n; i++)
        if (values[i] % 2 != 0) *out++ = values[i];
    for (size_t i = 0; i < n; i++)
        if (values[i] % 2 == 0) *out++ = values[i];
}

static int compare_ints(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

void cpu_sort(int *values, size_t n)
{
    qsort(values, n, sizeof *values, compare_ints);
}

void scatter_particles(Particle *particles, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        particles[i].id = (int)i;
        fill_floats(&particles[i].x, 1, 0, 1, 2 * i);
        fill_floats(&particles[i].v, 1, -1, 1, 2 * i + 1);
    }
}

static int compare_particles(const void *left, const void *right)
{
    const Particle *p = left, *q = right;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : compare_ints(&p->id, &q->id);
}

size_t cpu_particle_step(Particle *particles, size_t n)
{
    size_t left = 0;
    for (size_t i = 0; i < n; i++)
        if (particles[i].x >= 0 && particles[i].x < 1) particles[left++] = particles[i];
    qsort(particles, left, sizeof *particles, compare_particles);

    for (size_t first = 0; first < 2; first++) {
        for (size_t i = first; i + 1 < left; i += 2) {
            Particle p = particles[i], q = particles[i + 1];
            if (q.x - p.x >= REACH || p.v <= q.v) continue;
            particles[i].v = q.v;
            particles[i + 1].v = p.v;
        }
    }
    for (size_t i = 0; i < left; i++) particles[i].x += particles[i].v * TIME_STEP;
    return left;
}
