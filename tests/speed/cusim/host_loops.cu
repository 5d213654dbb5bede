/* The loops that labs run on the host, to make their data and to check their results. `run` builds
 * this with cusim and with the plain compiler. It prints each loop's name, its seconds, and a
 * result that must be the same for both. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { COUNT = 1 << 25, SIDE = 500 };

#define LOOP static __attribute__((noinline)) double

LOOP random_fill(float *a, float *, float *, int n)
{
    for (int i = 0; i < n; i++) a[i] = (float)(random() % 256);
    return a[n - 1];
}

LOOP plain_fill(float *, float *b, float *c, int n)
{
    for (int i = 0; i < n; i++) b[i] = c[i] = (float)(i % 100);
    return b[n - 1];
}

LOOP add(float *a, float *b, float *c, int n)
{
    for (int i = 0; i < n; i++) c[i] = a[i] + b[i];
    return c[n - 1];
}

LOOP sum(float *a, float *, float *, int n)
{
    double total = 0;
    for (int i = 0; i < n; i++) total += a[i];
    return total;
}

LOOP compare(float *a, float *b, float *, int n)
{
    int differences = 0;
    for (int i = 0; i < n; i++) differences += fabsf(a[i] - b[i]) > 1e-3F;
    return differences;
}

LOOP product(float *a, float *b, float *c, int)
{
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            float total = 0;
            for (int k = 0; k < SIDE; k++) total += a[row * SIDE + k] * b[k * SIDE + column];
            c[row * SIDE + column] = total;
        }
    return c[SIDE * SIDE - 1];
}

/* Under cusim the C library's clocks show modelled time, so ask the operating system itself. */
static double seconds()
{
    timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(int argc, char **)
{
    const struct {
        const char *name;
        double (*run)(float *, float *, float *, int);
    } loops[] = {
        {"random-fill", random_fill}, {"plain-fill", plain_fill}, {"add", add}, {"sum", sum},
        {"compare", compare},         {"product", product}};
    size_t n = COUNT + argc; /* which the compiler cannot know */
    float *arrays = (float *)malloc(3 * n * sizeof(float));
    if (!arrays) return 1;
    for (auto loop : loops) {
        double start = seconds(), result = loop.run(arrays, arrays + n, arrays + 2 * n, (int)n);
        printf("%s %f %f\n", loop.name, seconds() - start, result);
    }
    free(arrays);
}
