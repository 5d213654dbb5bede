#include "grading/harness/exercise.h"
#include "grading/harness/inputs.h"
#include "grading/harness/stages.h"

int keep_above(const int *values, int n, int limit, int *kept);

void check_answer(int n)
{
    int *values = randomize(host_ints(n), n, -50, 50), *want = host_ints(n);
    int limit = n == 2 ? 50 : random_int(-20, 20), want_count = 0;
    for (int i = 0; i < n; i++)
        if (values[i] > limit) want[want_count++] = values[i];
    int *device_values = to_device(values, n), *kept = device_ints(n);

    start_call();
    int count = keep_above(device_values, n, limit, kept);
    end_call();
    expect_int("the count", count, want_count);
    expect_ints("kept", to_host(kept, n), want, count);
    expect_unchanged("device_values", device_values, values, n);
    expect_few_downloads();
    expect_device_work(n);

    begin_stage("one algorithm");
    const char *why = "The result is right, but let one Thrust algorithm do it all.";
    expect_at_most(LAUNCHES, 0, why);
    expect_at_most(THRUST_ALGORITHMS, 1, why);
    expect_at_most(COPIES_ON_DEVICE, 0, why);
}
