#include "cusim/runtime/timing/counts.h"

#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/timing/alignment.h"
#include "cusim/runtime/timing/profile.h"
#include "cusim/runtime/timing/replay.h"
#include "cusim/runtime/timing/sample.h"

#include <stdlib.h>
#include <string.h>

/* A sampled block's traces are cut short after this many events in all. */
enum { MOST_SAMPLED_EVENTS = 1 << 23 };

static struct {
    bool exactly;
    TraceReader reader;
    const Launch *launch;
    LaunchCounts *sums;
    double weight; /* how many blocks the one being traced stands for */
    size_t events;
    double atomic_ns[ATOMIC_QUEUES];
} counting;

void cusim_count_exactly(bool exactly)
{
    LOCKED;
    counting.exactly = exactly;
}

bool counts_are_exact(void)
{
    return profile_is_wanted() || counting.exactly;
}

void counts_note_pointer(const void *address, size_t item_bytes, size_t alignment, bool is_restrict)
{
    alignment_note_pointer(
        (PointerParameter){(uintptr_t)address, item_bytes, alignment, is_restrict, false});
}

static bool wants_block(size_t number)
{
    counting.weight = sample_weight(number);
    if (counting.weight > 0) tally_begin_block();
    return counting.weight > 0;
}

static void read_warp(unsigned warp, const TraceEvent *const lanes[32])
{
    tally_begin_warp(warp);
    counting.events += replay_warp(lanes);
}

static void end_turn(double coverage)
{
    const Tally *block = tally_end_block();
    LaunchCounts *sums = counting.sums;
    double weight = counting.weight / coverage;
    sums->told.exact &= coverage == 1;
    sums->turns += counting.weight;

    size_t global_requests = 0;
    for (CusimAccessKind kind = 0; kind < CUSIM_ACCESS_KINDS; kind++) {
        add_requests(&sums->told.of[kind], scale_requests(block->requests[kind], weight));
        if (!is_shared(kind)) global_requests += block->requests[kind].requests;
    }
    sums->told.busiest_block_requests =
        MAX(sums->told.busiest_block_requests, (size_t)((double)global_requests / coverage));
    for (Measure measure = 0; measure < MEASURES; measure++) {
        double value = block->measures[measure] / coverage;
        sums->measures[measure] += value * counting.weight;
        sums->squares[measure] += value * value * counting.weight;
        sums->most[measure] = MAX(sums->most[measure], value);
    }
    for (int i = 0; i < ATOMIC_QUEUES && block->requests[CUSIM_GLOBAL_ATOMIC].requests; i++) {
        counting.atomic_ns[i] += block->atomic_ns[i] * weight;
        sums->atomic_ns = MAX(sums->atomic_ns, counting.atomic_ns[i]);
    }
}

void counts_begin(const Launch *launch)
{
    bool exact = counts_are_exact();
    counting.launch = launch;
    counting.sums = zeroed(sizeof *counting.sums);
    counting.sums->kernel = launch->thread;
    counting.sums->is_cooperative = launch->cooperative;
    counting.sums->told.exact = exact;
    counting.events = 0;
    memset(counting.atomic_ns, 0, sizeof counting.atomic_ns);
    counting.reader =
        (TraceReader){wants_block, read_warp, end_turn,
                      exact ? SIZE_MAX : MOST_SAMPLED_EVENTS / dim3_volume(launch->block)};
    trace_set_reader(&counting.reader);
    sample_begin(launch, exact);
    code_begin_launch();
    alignment_begin_launch(launch);
    tally_begin_launch(dim3_volume(launch->grid),
                       counting.exactly || profile_is_printed() ? &counting.sums->spots : NULL);
}

void counts_end(Op *op)
{
    LaunchCounts *sums = counting.sums;
    alignment_end_launch();
    sums->told.shared_bytes = counting.launch->shared_bytes + tally_static_shared_bytes();
    const LaunchCounts *earlier = sample_end(op, sums, counting.events);
    sums->sleep_cycles = (double)current.effort.longest_cycles;
    sums->time = kernel_time(op, sums);

    sums->told.lanes_per_instruction =
        sums->measures[LANE_ISSUE_CYCLES] / MAX(sums->measures[ISSUE_CYCLES], 1);
    sums->told.occupancy = sums->time.occupancy;
    sums->told.ms = sums->time.ms;
    sums->told.limit = sums->time.limit;
    /* A program may launch a million times, so those that are alike share their counts. */
    bool is_alike = earlier && earlier->time.ms == sums->time.ms;
    op->counts = is_alike ? earlier : sums;
    if (is_alike)
        free(sums);
    else if (profile_is_printed())
        profile_add_launch(op, counting.exactly ? NULL : &sums->spots);
}

CusimCounts cusim_counts(size_t launch)
{
    LOCKED;
    const LaunchCounts *counts = launch < cusim_op_count() ? op_at(launch)->counts : NULL;
    return counts ? counts->told : (CusimCounts){.limit = ""};
}
