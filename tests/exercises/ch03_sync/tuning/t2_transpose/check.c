#include "grading/harness/counts.h"
#include "grading/harness/floats.h"
#include "grading/harness/inputs.h"
#include "grading/harness/sizes.h"
#include "grading/harness/stages.h"

void transpose(const float *in, float *out, int width, int height);

void choose_sizes(void)
{
    add_size_2d(4, 3);
    add_size_2d(8200, 2);
    add_size_2d(2, 8200);
    add_usual_sizes();
    if (backend_is_simulator()) add_size_2d(384, 256);
}

void check_answer_2d(int width, int height)
{
    int n = width * height;
    float *matrix = randomize_floats(host_floats(n), n, -1, 1), *want = host_floats(n);
    for (int i = 0; i < n; i++) want[i % width * height + i / width] = matrix[i];
    float *in = floats_to_device(matrix, n), *out = device_floats(n);

    start_counted_call();
    transpose(in, out, width, height);
    end_call();
    expect_floats_2d("out", floats_to_host(out, n), want, height, width, 0);
    expect_unchanged("in", in, matrix, n);

    begin_stage("fast");
    expect_per_32(GLOBAL_SECTORS, n, 10,
                  "The result is right, but read and write each sector whole, and only once.");
    expect_per_32(GLOBAL_REQUESTS, n, 4, "The result is right, but give every lane an element.");
    expect_per_32(SHARED_WAVEFRONTS, n, 70,
                  "The result is right, but shared memory is overworked.");
    expect_per_32(SHUFFLES, n, 24, "The result is right, but let every lane gain from a shuffle.");
    expect_own_kernels(n);
}
