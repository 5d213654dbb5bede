#include "grading/harness/exercise.h"

void scale(int *data, int n, int factor, int blocks, int threads);

void check_answer(int n)
{
    int factor = random_int(2, 9), blocks = random_int(3, 7), threads = 32 * random_int(1, 4);
    int *data = randomize(host_ints(n), n, 1, 1000), *device = to_device(data, n);
    for (int i = 0; i < n; i++) data[i] *= factor;

    start_call();
    scale(device, n, factor, blocks, threads);
    end_call();
    expect_ints("data", to_host(device, n), data, n);
    expect_kernel_work(n);
    expect_at_most(THREADS_LAUNCHED, (long long)blocks * threads,
                   "The result is right, but use the grid that you were given, once.");
}
