#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"

void sort_host_pairs(int *keys, int *values, int *device_keys, int *device_values, int n,
                     cudaStream_t first, cudaStream_t second);

void check_answer(int n)
{
    int *keys = randomize_keys(pinned_ints(n), n, n / 4 + 1);
    int *values = randomize(pinned_ints(n), n, 0, 1000000);
    int *want_keys = memcpy(host_ints(n), keys, n * sizeof(int));
    int *want_values = memcpy(host_ints(n), values, n * sizeof(int));
    reference_sort(want_keys, want_values, n);
    int *device_keys = device_ints(n), *device_values = device_ints(n);
    cudaStream_t first = new_stream(), second = new_stream();

    take_other_order(true);
    start_call();
    sort_host_pairs(keys, values, device_keys, device_values, n, first, second);
    end_call();
    expect_finished("sort_host_pairs() returned before its result was ready.");
    expect_stable_sorts(device_keys, n);
    expect_sorted_pairs(keys, values, want_keys, want_values, n);
    expect_device_work(n);
}
