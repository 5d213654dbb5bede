#include "grading/harness/exercise.h"
#include "grading/harness/inputs.h"
#include "grading/harness/methods.h"
#include "grading/harness/stages.h"

void feed(const int *in, int *out, int n, int chunk, int *const buffers[2], cudaStream_t copying,
          cudaStream_t working);

void check_answer(int n)
{
    int *in = randomize(pinned_ints(n), n, 1, 1000), *want = host_ints(n), *out = device_ints(n);
    for (int i = 0; i < n; i++) want[i] = 3 * in[i];
    int *before = memcpy(host_ints(n), in, n * sizeof(int));
    int chunk = random_chunk(n), *room = uninitialized_device_ints(2 * chunk);
    int *buffers[2] = {room, room + chunk};
    cudaStream_t copying = new_stream(), working = new_stream();

    start_call();
    feed(in, out, n, chunk, buffers, copying, working);
    end_call();
    CUDA_CHECK(cudaStreamSynchronize(copying));
    CUDA_CHECK(cudaStreamSynchronize(working));
    expect_finished("The caller has waited for both streams, and that must be enough.");
    expect_ints("out", to_host(out, n), want, n);
    expect_unchanged("in", in, before, n);
    expect_kernel_work(n);

    begin_stage("overlapped");
    for (int b = 0; b < 2 && n > chunk; b++)
        expect_written(buffers[b], chunk, "The result is right, but keep the two buffers.");
    expect_overlap((Work){"the uploads into the buffers", SPAN_UPLOAD, room, 2 * chunk},
                   (Work){"the kernels", SPAN_KERNEL, out, n},
                   "  upload    |>>>>>>> >>>>>>> >>>>>>> >>>>>>>         |\n"
                   "  kernel    |        ####### ####### ####### ####### |\n"
                   "There, an upload waits only for the kernel that last read the same buffer.\n");
}
