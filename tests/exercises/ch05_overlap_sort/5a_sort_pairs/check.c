#include "grading/harness/exercise.h"

bool sort_pairs(int *keys, int *values, int n);

void check_answer(int n)
{
    int *keys = randomize(host_ints(n), n, -n / 8, n / 8);
    int *values = randomize(host_ints(n), n, 0, 1000000);
    int *device_keys = to_device(keys, n), *device_values = to_device(values, n);
    reference_sort(keys, values, n);

    start_call();
    bool sorted = sort_pairs(device_keys, device_values, n);
    end_call();
    ck_assert_msg(sorted, "sort_pairs() returned false.");
    expect_stable_sorts(device_keys, n);
    expect_ints("keys", to_host(device_keys, n), keys, n);
    expect_ints("values", to_host(device_values, n), values, n);
    expect_device_work(n);

    if (fail_next_allocation("An exception must not leave sort_pairs().")) {
        sorted = sort_pairs(device_keys, device_values, n);
        ck_assert_msg(!allocation_failed() || !sorted,
                      "The sort failed, but sort_pairs() returned true.");
    }
}
