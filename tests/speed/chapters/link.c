#include "link.h"

#include "peers.h"
#include "speed.h"

#include "ch04_streams/experiments/overlaps.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/repeats.h"
#include "common/lab/timeline.h"
#include "common/lab/verify.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES = 256 << 20, WAYS = 4 };

typedef struct {
    char *to, *from;
    cudaStream_t streams[WAYS]; /* blocking, so that the default stream's timer waits for them */
} Crossing;

static void in_one_call(void *argument)
{
    Crossing *c = argument;
    CUDA_CHECK(cudaMemcpy(c->to, c->from, BYTES, cudaMemcpyDefault));
}

static void in_four_streams(void *argument)
{
    Crossing *c = argument;
    const size_t part = BYTES / WAYS;
    for (size_t s = 0; s < WAYS; s++)
        CUDA_CHECK(cudaMemcpyAsync(c->to + s * part, c->from + s * part, part, cudaMemcpyDefault,
                                   c->streams[s]));
}

static void by_a_kernel(void *argument)
{
    Crossing *c = argument;
    CUDA_CHECK(copy_with_kernel(c->to, c->from, BYTES));
}

static double speed_of_crossing(void (*cross)(void *), Crossing *c, const void *want)
{
    CUDA_CHECK(cudaMemset(c->to, 0, BYTES));
    cross(c);
    void *got = host_array(BYTES, 1);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaMemcpy(got, c->to, BYTES, cudaMemcpyDefault));
    bool right = verify_bytes("the copy", got, want, BYTES);
    free(got);
    return right ? speed_of(cross, c, BYTES) : 0;
}

static void time_direction(const char *name, char *to, char *from, const void *want)
{
    Crossing c = {.to = to, .from = from};
    for (int s = 0; s < WAYS; s++) CUDA_CHECK(cudaStreamCreate(&c.streams[s]));
    double ours = speed_of_crossing(in_one_call, &c, want);
    double streams = speed_of_crossing(in_four_streams, &c, want);
    double kernel = speed_of_crossing(by_a_kernel, &c, want), best = fmax(streams, kernel);
    printf("  %-10s %11.1f %10.1f %9.1f %7.1f%%\n", name, ours, streams, kernel, 100 * ours / best);
    for (int s = 0; s < WAYS; s++) CUDA_CHECK(cudaStreamDestroy(c.streams[s]));
}

void time_link(void)
{
    char *want = host_array(BYTES, 1), *pinned = pinned_array(BYTES, 1);
    char *device = device_array(BYTES, 1);
    fill_bytes(want, BYTES, 1);
    fill_bytes(pinned, BYTES, 1);
    puts("  256 MiB     cudaMemcpy  4 streams  a kernel    share");
    time_direction("upload", device, pinned, want);
    time_direction("download", pinned, device, want);
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaFreeHost(pinned));
    free(want);
}

typedef struct {
    double length_ms, together_ms;
} Measure;

static Measure measure_overlap(const Rig *rig, const Overlap *overlap, bool serial)
{
    enum { RUNS = 5 };
    double lengths[RUNS], togethers[RUNS];
    rig_clear(rig);
    for (int run = 0; run < RUNS; run++) {
        timeline_start();
        overlap->queue(rig, serial);
        Timeline timeline = timeline_stop();
        if (timeline.missing) die("cannot time overlaps: %s", timeline.missing);
        lengths[run] = timeline_length_ms(&timeline);
        togethers[run] = timeline_overlap_ms(&timeline, overlap->first, overlap->second);
        timeline_free(&timeline);
        if (run == 0) rig_check(rig, overlap->results);
    }
    return (Measure){median(lengths, RUNS), median(togethers, RUNS)};
}

void time_overlaps(void)
{
    Rig rig = rig_create(1 << 24);
    printf("  a job: %.3f         serial  together   overlapped  together\n", rig.job_ms);
    for (int i = 0; i < OVERLAP_COUNT; i++) {
        Measure serial = measure_overlap(&rig, &OVERLAPS[i], true);
        Measure both = measure_overlap(&rig, &OVERLAPS[i], false);
        printf("  %-18s %8.3f %9.3f %12.3f %9.3f\n", OVERLAPS[i].name, serial.length_ms,
               serial.together_ms, both.length_ms, both.together_ms);
    }
    rig_destroy(&rig);
}
