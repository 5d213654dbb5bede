#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

bool sort_pairs(int *keys, int *values, int n);

void check_answer(int n)
{
    int *keys = randomize_keys(host_ints(n), n, n / 4 + 1);
    int *values = randomize(host_ints(n), n, 0, 1000000);
    int *device_keys = to_device(keys, n), *device_values = to_device(values, n);
    reference_sort(keys, values, n);

    take_other_order(true);
    start_call();
    bool sorted = sort_pairs(device_keys, device_values, n);
    end_call();
    ck_assert_msg(sorted, "sort_pairs() returned false.");
    expect_stable_sorts(device_keys, n);
    expect_sorted_pairs(to_host(device_keys, n), to_host(device_values, n), keys, values, n);
    expect_device_work(n);

    begin_stage("safe for C");
    expect_at_least(THRUST_ALGORITHMS, 1, "The result is right, but the task is to call Thrust.");
    if (fail_next_allocation("An exception must not leave sort_pairs().")) {
        sorted = sort_pairs(device_keys, device_values, n);
        expect_that(!allocation_failed() || !sorted,
                    "The sort failed, but sort_pairs() returned true.");
    }
}
