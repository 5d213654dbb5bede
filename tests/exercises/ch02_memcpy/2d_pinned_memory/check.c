#include "grading/harness/exercise.h"

int *fetch(const int *device, int n);
void release(int *host);

void check_answer(int n)
{
    int *want = randomize(host_ints(n), n, -1000, 1000), *device = to_device(want, n);

    start_call();
    int *host = fetch(device, n);
    end_call();
    struct cudaPointerAttributes memory;
    CUDA_CHECK(cudaPointerGetAttributes(&memory, host));
    ck_assert_msg(memory.type == cudaMemoryTypeHost, "The array from fetch() is not pinned.");
    expect_finished("fetch() returned before its copy was done.");
    expect_ints("the array", host, want, n);
    expect_at_most(PAGEABLE_COPIES, 0, "The data still passes through ordinary memory.");

    start_call();
    release(host);
    end_call();
}
