#include "grading/harness/exercise.h"

void step(int *data, int n);

void check_answer(int n)
{
    int *want = randomize(host_ints(n), n, 1, 1000), *data = to_device(want, n);
    for (int i = 0; i < n; i++) want[i] = -want[i];

    start_call();
    step(data, n);
    end_call();
    expect_ints("data", to_host(data, n), want, n);
    expect_kernel_work(n);
}
