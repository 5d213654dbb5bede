#include "cusim/runtime/timing/kernel_time.h"

#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/timing/counts.h"

#include <math.h>

enum { CHUNK_BYTES = 64, SCHEDULERS = 4, SHARING_BLOCKS = 12, WARPS_PER_SM = 64 };

/* The whole card's rates are for each ms; one SM's are for each cycle. */
static const double L2_LOAD_RATE = 125e6, L2_STORE_RATE = 200e6, L2_STORE_LINE_RATE = 54e6;
static const double SM_LOAD_RATE = 2, SM_STORE_RATE = 1, BLOCK_RATE = 1.65e6;
static const double UNWRITTEN_BYTES = 10e6, GRID_SYNC_MS = 0.0012;
static const double L2_WAIT = 300, DRAM_WAIT = 720, BLOCK_START_WAIT = 250, QUEUEING = 0.3;

static double touched_bytes(const Op *op, bool writes, bool on_host)
{
    double bytes = 0;
    for (const Use *use = op->uses; use; use = use->next)
        if (use->writes == writes && !use->is_scratch && use->region &&
            (use->region->space == PINNED) == on_host)
            bytes += (double)use_chunks(use) * CHUNK_BYTES;
    return bytes;
}

static bool updates_in_place(const Op *op)
{
    for (const Use *use = op->uses; use && use->next; use = use->next)
        if (use->region == use->next->region) return true;
    return false;
}

double dram_bytes(const Op *op)
{
    double read = touched_bytes(op, false, false), written = touched_bytes(op, true, false);
    /* What is written only in part must be read first, if the operation has not read it anyway. */
    double gaps = MAX(written - (double)op->facts.bytes_written, 0);
    if (gaps > 0 && !updates_in_place(op)) read += MIN(written, 2 * gaps);
    /* Some of the writes are still in the L2 cache when the operation ends. */
    return read + written - MIN(written / 2, UNWRITTEN_BYTES);
}

double link_bytes(const Op *op)
{
    return MAX(touched_bytes(op, false, true), touched_bytes(op, true, true));
}

static double volume(const unsigned size[3])
{
    return (double)size[0] * size[1] * size[2];
}

/* The grid as the timed card would get it. */
typedef struct {
    const LaunchCounts *counts;
    double blocks, blocks_per_sm;
    double scale; /* how many of its blocks share the work of one that the program launched */
} Grid;

/* The busiest SM has its share of the blocks, rounded up. If blocks differ, it also has the worst
 * luck of all the SMs: about 2.5 standard deviations. */
static double on_busiest_sm(const Grid *grid, Measure measure)
{
    const LaunchCounts *counts = grid->counts;
    double launched = grid->blocks / grid->scale, share = ceil(grid->blocks / TIMED_SMS);
    double mean = counts->measures[measure] / launched, most = counts->most[measure];
    double variance = MAX(counts->squares[measure] / launched - mean * mean, 0);
    /* Blocks beyond those that start at once go to whichever SM is free. */
    double luck = 2.5 * sqrt(MIN(share, grid->blocks_per_sm) * variance);
    return MAX(most, MIN(share * mean + luck, share * most)) / grid->scale;
}

/* An SM holds only so many blocks, and each takes as long as its critical path. */
static double latency_cycles(const Op *op, const Grid *grid)
{
    const LaunchCounts *counts = grid->counts;
    double missed_bytes = counts->measures[MISSED_SECTORS] * SECTOR_BYTES;
    /* Blocks that want the same data at about the same time all wait for DRAM. */
    double from_dram =
        MIN(1, SHARING_BLOCKS * touched_bytes(op, false, false) / MAX(missed_bytes, 1));
    double wait = L2_WAIT + (DRAM_WAIT - L2_WAIT) * from_dram;
    double paths = counts->measures[PATH_CYCLES] + counts->measures[PATH_MISSES] * wait;
    double longest = counts->most[PATH_CYCLES] + counts->most[PATH_MISSES] * wait;
    double at_once = MIN(grid->blocks, TIMED_SMS * grid->blocks_per_sm);
    /* A warp also queues behind its neighbours' wavefronts, as they come in bursts. */
    return MAX(paths / at_once, longest / grid->scale) +
           (grid->blocks / at_once - 1) * BLOCK_START_WAIT +
           QUEUEING * on_busiest_sm(grid, L1_WAVEFRONTS);
}

typedef struct {
    const char *name;
    double ms;
    bool is_card_wide; /* whether other kernels compete for it, whichever SMs they are on */
} Limit;

/* Limits overlap, but not perfectly: two that are equal take a quarter longer than either. */
static void combine(const Limit *limits, size_t count, KernelTime *time)
{
    const Limit *tightest = limits;
    double cubes = 0;
    for (size_t i = 0; i < count; i++) {
        cubes += limits[i].ms * limits[i].ms * limits[i].ms;
        if (limits[i].ms > tightest->ms) tightest = &limits[i];
    }
    time->ms = LAUNCH_MS + cbrt(cubes);
    time->limit = tightest->ms > LAUNCH_MS ? tightest->name : "launch overhead";
    for (size_t i = 0; i < count; i++)
        if (limits[i].is_card_wide)
            time->share_of_card = MAX(time->share_of_card, limits[i].ms / time->ms);
}

KernelTime kernel_time(const Op *op, const LaunchCounts *counts)
{
    double blocks = volume(op->facts.grid), threads = volume(op->facts.block);
    Occupancy fit = occupancy_of((unsigned)threads, counts->told.shared_bytes, assumed_registers());
    KernelTime time = {.dram_bytes = dram_bytes(op),
                       .occupancy = fit.blocks * ceil(threads / 32) / WARPS_PER_SM,
                       .occupancy_limit = fit.limit};

    /* The program would have made such a grid larger for the timed card, each block doing less. */
    int sms = card()->multiProcessorCount;
    time.grid_is_scaled = card_sms_were_asked() && fmod(blocks, sms) == 0 &&
                          blocks <= sms * card()->maxBlocksPerMultiProcessor;
    double scale = time.grid_is_scaled ? (double)TIMED_SMS / sms : 1;
    Grid grid = {counts, blocks * scale, MAX(fit.blocks, 1), scale};
    time.waves = grid.blocks / (TIMED_SMS * grid.blocks_per_sm);
    time.share_of_card = MIN(time.waves, 1);

    const double *sums = counts->measures;
    double l2_ms =
        MAX(sums[MISSED_SECTORS] / L2_LOAD_RATE,
            MAX(sums[STORED_SECTORS] / L2_STORE_RATE, sums[STORED_LINES] / L2_STORE_LINE_RATE));
    double l1_cycles = MAX(on_busiest_sm(&grid, L1_WAVEFRONTS),
                           MAX(on_busiest_sm(&grid, MISSED_SECTORS) / SM_LOAD_RATE,
                               on_busiest_sm(&grid, STORED_SECTORS) / SM_STORE_RATE));
    double dram_ms = time.dram_bytes / DRAM_RATE;
    const Limit limits[] = {
        {dram_ms >= l2_ms ? "DRAM throughput" : "L2 throughput", MAX(dram_ms, l2_ms), true},
        {"L1 and shared memory throughput", l1_cycles / CYCLES_PER_MS, false},
        {"compute throughput", on_busiest_sm(&grid, ISSUE_CYCLES) / SCHEDULERS / CYCLES_PER_MS,
         false},
        {"latency", latency_cycles(op, &grid) / CYCLES_PER_MS, false},
        {"the rate at which blocks start", blocks / BLOCK_RATE, true},
        {"atomics on the same addresses", counts->atomic_ns * 1e-6, false},
        {"the link to the host", link_bytes(op) / LINK_RATE, false},
        {"grid-wide barriers", counts->is_cooperative * (counts->turns / blocks - 1) * GRID_SYNC_MS,
         false},
        {"sleeping", counts->sleep_cycles / CYCLES_PER_MS * MAX(time.waves, 1), false},
    };
    combine(limits, sizeof limits / sizeof *limits, &time);
    return time;
}
