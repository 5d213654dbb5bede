/* Four mistakes that tutorials make with Thrust. Run each by name. */
#include "mistakes.h"

#include "reference.h"
#include "settings.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 100000 };

static float *floats_on_device(float low, float high)
{
    static float values[N];
    fill_floats(values, N, low, high, 1);
    return device_copy_of(values, N, sizeof *values);
}

void try_bad_squares(void)
{
    float *values = floats_on_device(0, 1);
    double want, whole, left, right;
    CUDA_CHECK(sum_of_squares(values, N, 0, &want));
    CUDA_CHECK(bad_sum_of_squares(values, N, &whole));
    CUDA_CHECK(sum_of_squares(values, N / 2, 0, &left));
    CUDA_CHECK(sum_of_squares(values + N / 2, N - N / 2, 0, &right));

    printf("  transform_reduce:                     %g\n", want);
    printf("  reduce with x + y*y:                  %g\n", whole);
    printf("  two right halves, joined by x + y*y:  %g\n", left + right * right);
    if (verify_number("the sum of squares", whole, want, 1e-9))
        verify_number("the sum of the halves", left + right * right, want, 1e-9);
    CUDA_CHECK(cudaFree(values));
}

void try_bad_variance(void)
{
    float *values = floats_on_device(10000, 10001);
    Summary summary;
    double variance;
    CUDA_CHECK(summarise(values, N, &summary));
    CUDA_CHECK(bad_variance(values, N, &variance));
    if (verify_number("the variance", variance, summary.variance, 1e-3)) puts("  right, by luck");
    CUDA_CHECK(cudaFree(values));
}

static void report(size_t wrong, size_t count, const char *what)
{
    if (verify(wrong == 0, "%zu of %zu %s", wrong, count, what))
        puts("  right, by luck: it is a race all the same");
}

void try_bad_scatter(void)
{
    size_t n = array_length, wrong = 0;
    require_memory(n * sizeof(int), 2 * n * sizeof(int));
    int *values = host_array(n, sizeof *values);
    for (size_t i = 0; i < n; i++) values[i] = (int)i;
    int *on_device = device_copy_of(values, n, sizeof *values);
    CUDA_CHECK(bad_reverse(on_device, n));
    CUDA_CHECK(cudaMemcpy(values, on_device, n * sizeof *values, cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; i++) wrong += values[i] != (int)(n - 1 - i);
    report(wrong, n, "elements of the reversed array");
    CUDA_CHECK(cudaFree(on_device));
    free(values);
}

/* Every particle is catching up with the next, and each has a velocity of its own. Collisions only
 * swap velocities, so in whatever order they happen, none should go missing. */
void try_bad_pairs(void)
{
    static Particle particles[N];
    static bool found[N];
    for (int i = 0; i < N; i++) particles[i] = (Particle){(float)i / N, (float)(N - 1 - i), i};
    Particle *on_device = device_copy_of(particles, N, sizeof *particles);
    CUDA_CHECK(bad_collide(on_device, N));
    CUDA_CHECK(cudaMemcpy(particles, on_device, sizeof particles, cudaMemcpyDeviceToHost));

    size_t lost = 0;
    for (int i = 0; i < N; i++) found[(int)particles[i].v] = true;
    for (int i = 0; i < N; i++) lost += !found[i];
    report(lost, N, "velocities have vanished");
    CUDA_CHECK(cudaFree(on_device));
}
