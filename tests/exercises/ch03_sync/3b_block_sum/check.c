#include "grading/harness/exercise.h"

void block_sums(const int *values, int n, int *sums);

void check_answer(int n)
{
    int blocks = (n + 255) / 256, *values = randomize(host_ints(n), n, 1, 1000);
    int *want = memset(host_ints(blocks), 0, blocks * sizeof(int));
    for (int i = 0; i < n; i++) want[i / 256] += values[i];
    int *device_values = to_device(values, n), *sums = device_ints(blocks);

    start_call();
    block_sums(device_values, n, sums);
    end_call();
    expect_ints("sums", to_host(sums, blocks), want, blocks);
    expect_kernel_work(n);
    expect_at_most(ATOMICS, 0, "The result is right, but the task is to use no atomics.");
    expect_at_most(BUSIEST_THREAD, 100, "The result is right, but this is not a tree.");
}
