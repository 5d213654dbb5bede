/* A check as an instructor wrote it for version 1.0.0, which had exercise.h alone. Its own helpers
 * have names that the harness's later headers use. It must keep working, so never change it. */
#include "grading/harness/exercise.h"

#include <math.h>

void negate(float *data, int n);

enum { LONGEST = 102001 }; /* the largest size on the simulator */
static float want[LONGEST];
static int sizes_seen;

float *host_floats(int n)
{
    int *whole = randomize(host_ints(n), n, 1, 1000);
    float *floats = (float *)host_ints(n);
    for (int i = 0; i < n; i++) floats[i] = (float)whole[i] / 8;
    return floats;
}

static void expect_floats(const float *got, int n)
{
    for (int i = 0; i < n; i++)
        ck_assert_msg(fabsf(got[i] - want[i]) < 1e-6F, "data[%d] is off", i);
}

void check_answer(int n)
{
    ck_assert(n <= LONGEST && ++sizes_seen <= 12);
    float *data = host_floats(n), *device = (float *)to_device((int *)data, n);
    for (int i = 0; i < n; i++) want[i] = -data[i];

    start_call();
    negate(device, n);
    end_call();
    expect_not_waited_for("negate() must not wait.");
    expect_floats((float *)to_host((int *)device, n), n);
    expect_kernel_work(n);
    expect_at_most(LAUNCHES, 1, "One launch is enough.");
}
