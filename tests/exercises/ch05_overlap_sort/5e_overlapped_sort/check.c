#include "grading/harness/exercise.h"

void sort_chunks(int *keys, int *values, int *device_keys, int *device_values, int n, int chunk);

void check_answer(int n)
{
    int chunk = random_chunk(n), *pairs = pinned_ints(2 * n);
    int *keys = randomize(pairs, n, -n / 64 - 1, n / 64),
        *values = randomize(pairs + n, n, 0, 1000000);
    int *want = memcpy(host_ints(2 * n), pairs, 2 * sizeof(int) * n);
    for (int start = 0; start < n; start += chunk)
        reference_sort(want + start, want + n + start, n - start < chunk ? n - start : chunk);
    int *device_keys = uninitialized_device_ints(n), *device_values = uninitialized_device_ints(n);

    start_call();
    sort_chunks(keys, values, device_keys, device_values, n, chunk);
    end_call();
    expect_pipeline(pairs, 2 * n);
    expect_finished("sort_chunks() returned before its result was ready.");
    expect_stable_sorts(device_keys, n);
    expect_ints("keys", keys, want, n);
    expect_ints("values", values, want + n, n);
    expect_device_work(n);
}
