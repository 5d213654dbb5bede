/* `PROGRAM NAME SIZE` runs and verifies one workload, and prints its threads, the real seconds that
 * it took, and the peak MB. */
#include "workload.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Under cusim the C library's clocks show modelled time, so ask the operating system itself. */
double real_seconds(void)
{
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int *ints(int count, int limit)
{
    int *values = malloc(count * sizeof *values);
    if (!values) err(1, "malloc");
    for (int i = 0; i < count; i++) values[i] = (int)(random() % limit);
    return values;
}

static void compute(const Workload *work, int *want)
{
    const int *a = work->a, *b = work->b, side = work->side;
    for (int i = 0; i < work->count; i++) {
        if (work->kind == ADD || work->kind >= REPEAT) want[i] = a[i] + b[i];
        if (work->kind == REDUCE) want[i / BLOCK] += a[i];
        if (work->kind == HISTOGRAM) want[a[i]]++;
        for (int k = 0; work->kind == MULTIPLY && k < side; k++)
            want[i] += a[i / side * side + k] * b[k * side + i % side];
    }
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"add",       "reduce", "multiply",
                                        "histogram", "repeat", "operations"};
    Kind kind = ADD;
    while (argc == 3 && kind < KINDS && strcmp(argv[1], names[kind]) != 0) kind++;
    int size = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (kind == KINDS || size < (kind == MULTIPLY ? TILE : BLOCK) ||
        (kind == MULTIPLY && size % TILE))
        errx(2, "usage: add|reduce|multiply|histogram|repeat|operations SIZE");

    int count = kind == MULTIPLY ? size * size : size, *want = ints(count, 1);
    Workload work = {
        kind, names[kind], count, size, ints(count, BLOCK), ints(count, BLOCK), ints(count, 1)};
    compute(&work, want);
    double seconds = run_workload(&work);
    if (memcmp(work.out, want, count * sizeof *want) != 0)
        errx(1, "%s gives a wrong result", work.name);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%d %f %ld\n", count, seconds, usage.ru_maxrss >> 10);
    free(want);
}
