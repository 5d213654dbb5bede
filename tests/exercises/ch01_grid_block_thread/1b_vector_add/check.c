#include "grading/harness/exercise.h"
#include "grading/harness/inputs.h"
#include "grading/harness/methods.h"
#include "grading/harness/sizes.h"
#include "grading/harness/stages.h"

void vector_add(const int *a, const int *b, int *sum, int n);

enum { MILLIONS = 1 << 22, MOST_THAT_FITS = 17 << 20 };

/* Random data would be slow here, and the smaller sizes have shown that the sums are right. What is
 * left to see is whether the work reaches the end of the arrays. */
static void check_reach(int n)
{
    printf("trying n = %d\n", n);
    int *zeros = uninitialized_device_ints(n), *sum = device_ints(n);
    CUDA_CHECK(cudaMemset(zeros, 0, n * sizeof(int)));

    start_call();
    vector_add(zeros, zeros, sum, n);
    end_call();
    expect_that(
        *to_host(sum + n - 1, 1) == 0,
        "Wrong result: sum[%d] was never written. You launch %lld threads for %d elements:\n"
        "the number of blocks must grow with n, with no cap.",
        n - 1, amount_of(THREADS_LAUNCHED), n);
}

static void ask_for_too_many(void)
{
    int *one = device_ints(1);
    vector_add(one, one, device_ints(1), MOST_THAT_FITS + 1);
}

/* The task says "many millions". A grid that never grows, or that stops growing, is tried just past
 * its size. One that has many spare threads for each element would take too long, and has room to
 * spare anyway. */
static void check_many_millions(int n)
{
    static long long first_grid;
    long long grid = amount_of(THREADS_LAUNCHED);
    if (first_grid == 0) first_grid = grid;
    expect_that(first_grid < MOST_THAT_FITS,
                "You launch %lld threads for %d elements: work out the number of blocks from n.",
                grid, n);
    if (!at_largest_size || !backend_is_simulator()) return;
    long long cap = grid == first_grid ? grid : threads_in_dry_run(ask_for_too_many);
    if (cap > 0 && cap < MOST_THAT_FITS)
        check_reach((cap > MILLIONS ? (int)cap : MILLIONS) + 1025);
    else if (grid < 8LL * n)
        check_reach(MILLIONS + 1025);
}

void check_answer(int n)
{
    int *a = randomize(host_ints(n), n, -1000, 1000), *b = randomize(host_ints(n), n, -1000, 1000);
    int *want = host_ints(n);
    for (int i = 0; i < n; i++) want[i] = a[i] + b[i];
    int *device_a = to_device(a, n), *device_b = to_device(b, n), *sum = device_ints(n);

    advise("out-of-bounds",
           "the last block has threads to spare: only those with i below n may touch the arrays");
    advise(
        "global-race",
        "each element must belong to one thread: work out i for two threads of different blocks");
    start_call();
    vector_add(device_a, device_b, sum, n);
    end_call();
    expect_ints("sum", to_host(sum, n), want, n);
    expect_unchanged("a", device_a, a, n);
    expect_unchanged("b", device_b, b, n);
    expect_kernel_work(n);
    check_many_millions(n);
}
