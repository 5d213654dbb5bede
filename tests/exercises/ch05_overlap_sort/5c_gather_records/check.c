#include "grading/harness/exercise.h"
#include "grading/harness/inputs.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

void gather_records(const int *in, const int *order, int *out, int n, int width);

/* Once a record is wider than a block. The last width is odd, so that no record lines up with the
 * sectors by luck. */
static int choose_width(int size)
{
    if (size < 2000) return 1 + size % 7;
    return size <= 5000 ? random_int(257, 300) : 2 * random_int(10, 19) + 1;
}

void check_answer(int size)
{
    int width = choose_width(size);
    int n = size < 2000 ? size : size / width, total = n * width;
    int *keys = randomize(host_ints(n), n, 0, 1000000), *order = host_ints(n);
    for (int r = 0; r < n; r++) order[r] = r;
    reference_sort(keys, order, n);
    int *in = randomize(host_ints(total), total, 0, 1000000), *want = host_ints(total);
    for (size_t r = 0; r < (size_t)n; r++)
        memcpy(want + r * width, in + (size_t)order[r] * width, width * sizeof(int));
    int *device_in = to_device(in, total), *device_order = to_device(order, n);
    int *out = device_ints(total);

    advise("global-race", "two threads write one int. Let each start from its own place in out, "
                          "and look up where to read");
    advise("out-of-bounds",
           "in and out have n * width ints, but order has only n: one for each record");
    start_counted_call();
    gather_records(device_in, device_order, out, n, width);
    end_call();
    expect_ints_2d("out", to_host(out, total), want, width, n);
    expect_unchanged("in", device_in, in, total);
    expect_unchanged("order", device_order, order, n);
    expect_kernel_work(total);

    begin_stage("coalesced");
    expect_at_most(BUSIEST_THREAD, 16, "The result is right, but share each record among threads.");

    /* 4 sectors for 32 ints is perfect. A narrow 2-D block, with a thread for each int, straddles
     * enough of them to need 9. Threads that each write two neighbours need 8, and must fail. */
    expect_per_32(
        STORE_SECTORS, total, amount_of(WORKING_THREADS) >= total ? 10 : 7,
        "The result is right, but neighbouring threads must write neighbouring addresses.");
}
