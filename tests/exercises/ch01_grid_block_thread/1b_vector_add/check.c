#include "grading/harness/exercise.h"

void vector_add(const int *a, const int *b, int *sum, int n);

void check_answer(int n)
{
    int *a = randomize(host_ints(n), n, -1000, 1000), *b = randomize(host_ints(n), n, -1000, 1000);
    int *want = host_ints(n);
    for (int i = 0; i < n; i++) want[i] = a[i] + b[i];
    int *device_a = to_device(a, n), *device_b = to_device(b, n), *sum = device_ints(n);

    start_call();
    vector_add(device_a, device_b, sum, n);
    end_call();
    expect_ints("sum", to_host(sum, n), want, n);
    expect_kernel_work(n);
}
