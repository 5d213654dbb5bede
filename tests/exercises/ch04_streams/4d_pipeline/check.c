#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

void triple_in_chunks(int *data, int *device, int n, int chunk);

void check_answer(int n)
{
    int *data = randomize(pinned_ints(n), n, 1, 1000), *want = host_ints(n);
    int chunk = random_chunk(n), *device = uninitialized_device_ints(n);
    for (int i = 0; i < n; i++) want[i] = 3 * data[i];

    start_call();
    triple_in_chunks(data, device, n, chunk);
    end_call();
    expect_finished("triple_in_chunks() returned before its result was ready.");
    expect_ints("data", data, want, n);
    expect_kernel_work(n);

    begin_stage("overlapped");
    expect_written(device, n, "The result is right, but use `device` as the room on the GPU.");
    expect_at_most(LARGEST_TRANSFER, chunk * (long long)sizeof(int),
                   "The result is right, but copy one chunk at a time.");
    expect_pipeline(data, n);
}
