#include "grading/harness/exercise.h"
#include "grading/harness/inputs.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

int *fetch(const int *device, int n);
void release(int *host);

static int *check_fetch(const int *want, int n)
{
    int *device = to_device(want, n);

    start_call();
    int *host = fetch(device, n);
    end_call();
    expect_that(host != NULL, "fetch() returned NULL.");
    struct cudaPointerAttributes memory;
    CUDA_CHECK(cudaPointerGetAttributes(&memory, host));
    expect_that(memory.type != cudaMemoryTypeDevice, "The array from fetch() is on the device.");
    expect_finished("fetch() returned before its copy was done.");
    expect_ints("the array", host, want, n);
    expect_unchanged("device", device, want, n);

    begin_stage("pinned");
    expect_that(memory.type == cudaMemoryTypeHost, "The array from fetch() is not pinned.");
    expect_at_most(PAGEABLE_COPIES, 0, "The data still passes through ordinary memory.");
    expect_at_most(DOWNLOADS, n / 1000, "The result is right, but copy the array all at once.");
    return host;
}

void check_answer(int n)
{
    int *want = randomize(host_ints(n), n, -1000, 1000), *first = check_fetch(want, n);
    int *second = check_fetch(randomize(host_ints(n), n, 2000, 3000), n);
    begin_stage("right");
    expect_that(second != first, "fetch() must return a new array: the last one is still in use.");

    start_call();
    release(second);
    end_call();
    expect_ints("the array that was not released", first, want, n);

    start_call();
    release(first);
    end_call();
    begin_stage("pinned");
    expect_host_memory_freed();
}
