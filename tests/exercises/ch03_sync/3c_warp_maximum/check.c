#include "grading/harness/exercise.h"

void warp_maxima(const int *values, int n, int *maxima);

void check_answer(int n)
{
    int warps = (n + 31) / 32,
        *values = randomize(host_ints(n), n, -2000000000, n % 2 ? -1000000000 : 2000000000);
    int *want = host_ints(warps);
    for (int i = 0; i < n; i++)
        if (i % 32 == 0 || values[i] > want[i / 32]) want[i / 32] = values[i];
    int *device_values = to_device(values, n), *maxima = device_ints(warps);

    start_call();
    warp_maxima(device_values, n, maxima);
    end_call();
    expect_ints("maxima", to_host(maxima, warps), want, warps);
    expect_kernel_work(n);
    const char *why = "The result is right, but the task is to get it with shuffles.";
    expect_at_most(ATOMICS, 0, why);
    expect_at_most(SHARED_ACCESSES, 0, why);
    expect_at_most(BUSIEST_THREAD, 8, why);
}
