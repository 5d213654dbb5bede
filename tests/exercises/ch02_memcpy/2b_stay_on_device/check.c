#include "grading/harness/exercise.h"

void smooth(const int *in, int *out, int n, int steps);

void check_answer(int n)
{
    int steps = n < 1000 ? 1 + n % 4 : random_int(3, 4);
    int *in = randomize(host_ints(n), n, 0, 1000000), *out = host_ints(n);
    int *want = memcpy(host_ints(n), in, n * sizeof(int));
    for (int step = 0; step < steps; step++) {
        int first = want[0];
        for (int i = 0; i < n; i++) want[i] = (want[i] + (i + 1 < n ? want[i + 1] : first)) / 2;
    }

    start_call();
    smooth(in, out, n, steps);
    end_call();
    expect_finished("smooth() returned before its result was ready.");
    expect_ints("out", out, want, n);
    expect_kernel_work(n);
    const char *why = "The result is right, but the data crosses the link more than once each way.";
    expect_at_most(BYTES_UPLOADED, n * (long long)sizeof(int) + 1024, why);
    expect_at_most(BYTES_DOWNLOADED, n * (long long)sizeof(int) + 1024, why);
}
