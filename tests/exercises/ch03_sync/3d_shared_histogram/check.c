#include "grading/harness/exercise.h"

void histogram(const int *values, int n, int *counts);

enum { BINS = 100 };

void check_answer(int n)
{
    int *values = randomize(host_ints(n), n, 0, BINS - 1), want[BINS] = {0};
    for (int i = 0; i < n; i++) want[values[i]]++;
    int *device_values = to_device(values, n), *counts = device_ints(BINS);

    start_call();
    histogram(device_values, n, counts);
    end_call();
    expect_ints("counts", to_host(counts, BINS), want, BINS);
    expect_kernel_work(n);
    expect_at_most(GLOBAL_ATOMICS, n / 2, "The result is right, but count in shared memory first.");
}
