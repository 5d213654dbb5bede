#include "rig.h"

#include "../kernels.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/data.h"
#include "common/lab/repeats.h"
#include "common/lab/timeline.h"
#include "common/lab/verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void queue_upload(const Rig *rig, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(rig->uploaded, rig->host_in, rig->bytes, cudaMemcpyDefault, stream));
}

void queue_download(const Rig *rig, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(rig->host_out, rig->input, rig->bytes, cudaMemcpyDefault, stream));
}

void queue_kernel(const Rig *rig, int k, cudaStream_t stream)
{
    CUDA_CHECK(launch_slow_double(rig->input, rig->doubled[k], rig->n, rig->job_ticks, stream));
}

void work_on_host(const Rig *rig)
{
    timeline_host_start("work on the host");
    double end = host_ms() + rig->job_ms;
    while (host_ms() < end) {
        /* Your own code would go here. */
    }
    timeline_host_stop();
}

static void upload_once(void *rig)
{
    queue_upload(rig, 0);
}

Rig rig_create(size_t n)
{
    Rig rig = {.n = n, .bytes = n * sizeof(int)};
    require_memory(3 * rig.bytes, 5 * rig.bytes);
    for (int s = 0; s < STREAMS; s++)
        CUDA_CHECK(cudaStreamCreateWithFlags(&rig.streams[s], cudaStreamNonBlocking));
    rig.host_in = pinned_array(n, sizeof(int));
    rig.host_out = pinned_array(n, sizeof(int));
    fill_ints(rig.host_in, n, 1, 1000000, 1);
    rig.input = device_copy_of(rig.host_in, n, sizeof(int));
    rig.uploaded = device_array(n, sizeof(int));
    for (int k = 0; k < 2; k++) rig.doubled[k] = device_array(n, sizeof(int));

    /* A job much shorter than this would be over before the next could be queued. */
    const double shortest_ms = 0.05;
    rig.job_ms = fmax(shortest_ms, median_event_ms(upload_once, &rig, card_repeats()));
    rig.job_ticks = llround(rig.job_ms * card_attribute(cudaDevAttrClockRate)); /* in kHz */
    return rig;
}

void rig_destroy(Rig *rig)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    for (int s = 0; s < STREAMS; s++) CUDA_CHECK(cudaStreamDestroy(rig->streams[s]));
    CUDA_CHECK(cudaFreeHost(rig->host_in));
    CUDA_CHECK(cudaFreeHost(rig->host_out));
    CUDA_CHECK(cudaFree(rig->input));
    CUDA_CHECK(cudaFree(rig->uploaded));
    for (int k = 0; k < 2; k++) CUDA_CHECK(cudaFree(rig->doubled[k]));
}

void rig_clear(const Rig *rig)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    memset(rig->host_out, 0, rig->bytes);
    CUDA_CHECK(cudaMemset(rig->uploaded, 0, rig->bytes));
    for (int k = 0; k < 2; k++) CUDA_CHECK(cudaMemset(rig->doubled[k], 0, rig->bytes));
    CUDA_CHECK(cudaDeviceSynchronize());
}

static bool holds(const Rig *rig, const char *what, const int *got, int factor)
{
    size_t wrong = 0;
    for (size_t i = 0; i < rig->n; i++) wrong += got[i] != factor * rig->host_in[i];
    return verify(wrong == 0, "%s: %zu of %zu elements", what, wrong, rig->n);
}

static bool device_holds(const Rig *rig, const char *what, const int *array, int factor)
{
    int *copy = host_copy_of(array, rig->n, sizeof *copy);
    bool right = holds(rig, what, copy, factor);
    free(copy);
    return right;
}

bool rig_check(const Rig *rig, unsigned results)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    bool right = true;
    if (results & UPLOADED) right &= device_holds(rig, "the upload", rig->uploaded, 1);
    if (results & KERNEL_0) right &= device_holds(rig, "kernel 0", rig->doubled[0], 2);
    if (results & KERNEL_1) right &= device_holds(rig, "kernel 1", rig->doubled[1], 2);
    if (results & DOWNLOADED) right &= holds(rig, "the download", rig->host_out, 1);
    if (results & ROUND_TRIP) right &= holds(rig, "the result", rig->host_out, 2);
    return right;
}
