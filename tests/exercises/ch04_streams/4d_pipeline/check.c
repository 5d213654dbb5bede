#include "grading/harness/exercise.h"

void triple_in_chunks(int *data, int *device, int n, int chunk);

void check_answer(int n)
{
    int *data = randomize(pinned_ints(n), n, 1, 1000), *want = host_ints(n);
    int *device = uninitialized_device_ints(n);
    for (int i = 0; i < n; i++) want[i] = 3 * data[i];

    start_call();
    triple_in_chunks(data, device, n, random_chunk(n));
    end_call();
    expect_pipeline(data, n);
    expect_finished("triple_in_chunks() returned before its result was ready.");
    expect_ints("data", data, want, n);
    expect_kernel_work(n);
}
