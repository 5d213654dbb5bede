/* To keep this file out of the handout, rename it to hidden_check.c. */
#include "grading/harness/stages.h"

void add_up(const int *values, int n, int *total);

void check_answer(int n)
{
    int *values = randomize(host_ints(n), n, 1, 100), zero = 0, want = 0;
    for (int i = 0; i < n; i++) want += values[i];
    int *device_values = to_device(values, n), *total = to_device(&zero, 1);

    start_call();
    add_up(device_values, n, total);
    end_call();
    expect_int("total", *to_host(total, 1), want);
    expect_kernel_work(n);

    /* The file `points` says what each stage is worth. */
    begin_stage("fast");
    expect_at_most(GLOBAL_ATOMICS, n / 4, "Add up several values before each atomic.");
}
