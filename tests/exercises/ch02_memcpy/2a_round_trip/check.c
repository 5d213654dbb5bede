#include "grading/harness/exercise.h"

void square(const int *in, int *out, int n);

void check_answer(int n)
{
    int *in = randomize(host_ints(n), n, -30000, 30000), *out = host_ints(n), *want = host_ints(n);
    for (int i = 0; i < n; i++) want[i] = in[i] * in[i];

    start_call();
    square(in, out, n);
    end_call();
    expect_finished("square() returned before its result was ready.");
    expect_ints("out", out, want, n);
    expect_kernel_work(n);
}
