#include "grading/harness/exercise.h"

void differences(const int *readings, int *changes, int n);

void check_answer(int n)
{
    int *readings = randomize(host_ints(n + 1), n + 1, -1000, 1000), *want = host_ints(n);
    for (int i = 0; i < n; i++) want[i] = readings[i + 1] - readings[i];
    int *device_readings = to_device(readings, n + 1), *changes = device_ints(n);

    start_call();
    differences(device_readings, changes, n);
    end_call();
    expect_ints("changes", to_host(changes, n), want, n);
    expect_kernel_work(n);
}
