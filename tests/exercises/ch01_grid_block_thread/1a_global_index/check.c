#include "grading/harness/exercise.h"

void double_all(const int *in, int *out, int n);

void check_answer(int n)
{
    int *in = randomize(host_ints(n), n, -1000, 1000), *want = host_ints(n);
    for (int i = 0; i < n; i++) want[i] = 2 * in[i];
    int *device_in = to_device(in, n), *device_out = device_ints(n);

    start_call();
    double_all(device_in, device_out, n);
    end_call();
    expect_ints("out", to_host(device_out, n), want, n);
    expect_kernel_work(n);
}
