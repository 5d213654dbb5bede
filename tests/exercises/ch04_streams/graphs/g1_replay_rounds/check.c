#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

void run_rounds(int *a, int *b, int n, int rounds, cudaStream_t first, cudaStream_t second);

enum { MODULUS = 10007 };

void check_answer(int n)
{
    int rounds = n == 1 ? 1 : n == 33 ? random_int(20, 50) : random_int(2, 4);
    int *a = randomize(host_ints(n), n, 1, 1000), *b = randomize(host_ints(n), n, 1, 1000);
    int *device_a = to_device(a, n), *device_b = to_device(b, n);
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < n; i++) {
            b[i] = 3 * b[i] % MODULUS;
            a[i] = 2 * a[i] % MODULUS + b[i];
        }
    }
    cudaStream_t first = new_stream(), second = new_stream();

    printf("trying n = %d, with rounds = %d\n", n, rounds);
    start_call();
    run_rounds(device_a, device_b, n, rounds, first, second);
    end_call();
    expect_finished("run_rounds() returned before its kernels had finished.");
    expect_ints("a", to_host(device_a, n), a, n);
    expect_ints("b", to_host(device_b, n), b, n);
    expect_kernel_work(2 * n);

    begin_stage("one graph");
    expect_at_most(LAUNCHES_OUTSIDE_GRAPHS, 0,
                   "The result is right, but let a graph launch the kernels, in every round.");
    expect_at_most(GRAPH_INSTANCES, 1,
                   "The result is right, but instantiating is slow: do it once, before the loop.");
    expect_at_least(GRAPH_LAUNCHES, rounds,
                    "The result is right, but the graph should hold one round, not all of them.");

    begin_stage("overlapped");
    expect_overlap((Work){"the work on a", SPAN_KERNEL, device_a, n},
                   (Work){"the work on b", SPAN_KERNEL, device_b, n},
                   "  stream 1  |####  ####  ####  #### |\n"
                   "  stream 2  | ####        ####      |\n");
}
