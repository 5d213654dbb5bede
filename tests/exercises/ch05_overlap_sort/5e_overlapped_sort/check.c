#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

void sort_chunks(int *keys, int *values, int *device_keys, int *device_values, int n, int chunk);

void check_answer(int n)
{
    int chunk = random_chunk(n), *pairs = pinned_ints(2 * n);
    int *keys = randomize_keys(pairs, n, n / 32 + 2);
    int *values = randomize(pairs + n, n, 0, 1000000);
    int *want = memcpy(host_ints(2 * n), pairs, 2 * sizeof(int) * n);
    for (int start = 0; start < n; start += chunk)
        reference_sort(want + start, want + n + start, n - start < chunk ? n - start : chunk);
    int *device_keys = uninitialized_device_ints(n), *device_values = uninitialized_device_ints(n);

    take_other_order(true);
    start_call();
    sort_chunks(keys, values, device_keys, device_values, n, chunk);
    end_call();
    expect_finished("sort_chunks() returned before its result was ready.");
    expect_stable_sorts(device_keys, n);
    expect_sorted_pairs(keys, values, want, want + n, n);
    expect_device_work(n);

    begin_stage("overlapped");
    expect_at_most(
        THRUST_OWN_ALLOCATIONS, 0,
        "The result is right, but give the sort an allocator, as the starter does. Without one,\n"
        "each sort allocates and frees its own scratch memory. That holds up the host, and\n"
        "before CUDA 13 it waits for every stream, even under par_nosync.");
    expect_pipeline(pairs, 2 * n);
}
