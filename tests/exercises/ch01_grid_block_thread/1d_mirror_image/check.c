#include "grading/harness/exercise.h"

#include <math.h>

void mirror(const int *in, int *out, int width, int height);

static void check_image(int width, int height)
{
    printf("trying an image %d wide and %d high\n", width, height);
    int n = width * height, *in = randomize(host_ints(n), n, 0, 0xffffff), *want = host_ints(n);
    for (int row = 0; row < height; row++)
        for (int x = 0; x < width; x++) want[row * width + x] = in[(row + 1) * width - 1 - x];
    int *device_in = to_device(in, n), *device_out = device_ints(n);

    start_call();
    mirror(device_in, device_out, width, height);
    end_call();
    expect_ints("out", to_host(device_out, n), want, n);
    expect_kernel_work(n);
}

void check_answer(int n)
{
    int long_side = (int)fmin(n, 4 * sqrt(n)), short_side = n / long_side;
    check_image(long_side, short_side);
    check_image(short_side, long_side);
}
