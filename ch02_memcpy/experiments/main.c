/* Chapter 2's experiments. Data must cross a slow link to reach a fast GPU. What does that cost,
 * and how does one pay it less often? */
#include "../kernels.h"
#include "arrays.h"
#include "clocks.h"
#include "kinds.h"

#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/card.h"
#include "common/lab/chart.h"
#include "common/lab/program.h"
#include "common/lab/repeats.h"
#include "common/lab/verify.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static CurveChart chart = {
    .title = "cudaMemcpy: speed against size",
    .size_unit = "bytes",
    .speed_unit = "GB/s",
    .names = {"pinned up", "pinned down", "ordinary up", "ordinary down"},
};

/* A copy of `bytes`, made in calls of at most `piece` bytes. */
typedef struct {
    void *to, *from;
    size_t bytes, piece;
    enum cudaMemcpyKind direction;
} Copy;

static void copy_in_pieces(void *argument)
{
    const Copy *copy = argument;
    for (size_t done = 0; done < copy->bytes; done += copy->piece) {
        size_t bytes = copy->bytes - done < copy->piece ? copy->bytes - done : copy->piece;
        CUDA_CHECK(
            cudaMemcpy((char *)copy->to + done, (char *)copy->from + done, bytes, copy->direction));
    }
}

/* Times an upload and a download, once a round trip has brought the right bytes back. */
static void time_both_ways(Arrays *arrays, void *host, size_t bytes, size_t piece, double ms[2])
{
    Copy up = {arrays->device, host, bytes, piece, cudaMemcpyHostToDevice};
    Copy down = {host, arrays->device, bytes, piece, cudaMemcpyDeviceToHost};
    CUDA_CHECK(cudaMemset(arrays->device, 0, bytes));
    copy_in_pieces(&up);
    CUDA_CHECK(cudaDeviceSynchronize());
    memset(host, 0, bytes);
    copy_in_pieces(&down);
    verify_bytes("a round trip", host, arrays->original, bytes);

    ms[0] = median_host_ms(copy_in_pieces, &up, card_repeats());
    ms[1] = median_host_ms(copy_in_pieces, &down, card_repeats());
}

static void chart_bandwidth(void)
{
    Arrays arrays = fresh_arrays();
    size_t bytes = arrays.bytes;
    while (bytes >= 4096) bytes /= 4;
    for (; bytes <= arrays.bytes; bytes *= 4) {
        double ms[4], speeds[4];
        time_both_ways(&arrays, arrays.pinned, bytes, bytes, &ms[0]);
        time_both_ways(&arrays, arrays.ordinary, bytes, bytes, &ms[2]);
        for (int i = 0; i < 4; i++) speeds[i] = gb_per_second(bytes, ms[i]);
        curves_add(&chart, bytes, speeds);
    }
    curves_draw(&chart);
    printf("  within the device: %.0f GB/s, counting bytes read and bytes written\n",
           gb_per_second(2 * arrays.bytes, card_copy_ms(arrays.bytes)));
}

static void compare_piece_sizes(void)
{
    Arrays arrays = fresh_arrays();
    size_t bytes = arrays.bytes < 4 << 20 ? arrays.bytes : 4 << 20;
    BarChart bars = {0};
    for (size_t calls = 1; calls <= 1024 && calls <= bytes; calls *= 32) {
        size_t piece = (bytes + calls - 1) / calls;
        double ms[2];
        time_both_ways(&arrays, arrays.pinned, bytes, piece, ms);
        bars_add(&bars, bytes, ms[0], "%zu x %s bytes up", (bytes + piece - 1) / piece,
                 size_text(piece).text);
    }
    bars_draw(&bars);
}

/* Takes `host` to the GPU and back `trips` times, with `steps` kernels on each visit. */
static double time_visits(Arrays *arrays, unsigned *host, int trips, int steps)
{
    memcpy(host, arrays->original, arrays->bytes);
    double start = host_ms();
    for (int trip = 0; trip < trips; trip++) {
        CUDA_CHECK(cudaMemcpy(arrays->device, host, arrays->bytes, cudaMemcpyHostToDevice));
        for (int i = 0; i < steps; i++) CUDA_CHECK(launch_step(arrays->device, arrays->n));
        CUDA_CHECK(cudaMemcpy(host, arrays->device, arrays->bytes, cudaMemcpyDeviceToHost));
    }
    double ms = host_ms() - start;
    arrays_check(arrays, host, trips * steps);
    return ms;
}

static double time_cpu(Arrays *arrays, int steps)
{
    memcpy(arrays->ordinary, arrays->original, arrays->bytes);
    double start = host_ms();
    for (int i = 0; i < steps; i++) step_on_cpu(arrays->ordinary, arrays->n);
    double ms = host_ms() - start;
    arrays_check(arrays, arrays->ordinary, steps);
    return ms;
}

/* The table takes 85 passes over the array, which is slow on the simulator. */
enum { MOST_SIMULATED = 1 << 18 };

static void race_the_cpu(void)
{
    Arrays arrays = fresh_arrays();
    if (backend_is_simulator() && arrays.n > MOST_SIMULATED) {
        arrays.n = MOST_SIMULATED;
        arrays.bytes = arrays.n * sizeof(unsigned);
        printf("  on the first %zu elements\n", arrays.n);
    }
    time_visits(&arrays, arrays.ordinary, 1, 1); /* the first launch also loads the kernel */
    printf("  %s ms   one CPU core   copy every step   copy once   once, pinned\n",
           backend_times());
    for (int steps = 1; steps <= 16; steps *= 4) {
        printf("  %2d step%s %17.3f", steps, steps > 1 ? "s" : " ", time_cpu(&arrays, steps));
        printf(" %17.3f", time_visits(&arrays, arrays.ordinary, steps, 1));
        printf(" %11.3f", time_visits(&arrays, arrays.ordinary, 1, steps));
        printf(" %14.3f\n", time_visits(&arrays, arrays.pinned, 1, steps));
    }
}

static const Part PARTS[] = {
    {"clocks", "three ways to time a kernel, one of them wrong", compare_clocks, false},
    {"costs", "what it costs to get memory and to give it back", show_costs, false},
    {"bandwidth", "copies by size, direction and kind of memory", chart_bandwidth, false},
    {"pieces", "one large copy against many small ones", compare_piece_sizes, false},
    {"resident", "when copies make the GPU lose to the CPU", race_the_cpu, false},
    {"waits", "which copies make the host wait", show_waits, false},
    {"kinds", "one kernel on device, pinned and managed memory", compare_kinds, false},
    {"chip", "shared and constant memory", use_chip_memories, false},
    {"wrong-side", "mistake: the host reads device memory", wrong_side, true},
    {0},
};

int main(int argc, char **argv)
{
    array_length = backend_is_simulator() ? 1 << 22 : 1 << 24;
    const char *svg = NULL;
    const Option options[] = {
        {"n", "elements, of 4 bytes", .number = &array_length, .min = 1, .max = INT32_MAX},
        {"svg", "save bandwidth's chart", .text = &svg},
        {0},
    };
    program_start(argc, argv, "Chapter 2: memory, and what copies cost.", options, PARTS);
    program_run_parts();
    free_arrays();
    if (svg) curves_save_svg(&chart, svg);
    return verify_exit_status();
}
