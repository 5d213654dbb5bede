#include "cusim/runtime/timing/tally.h"

#include "cusim/runtime/base/card.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/timing/alignment.h"
#include "cusim/runtime/timing/l1_cache.h"

#include <string.h>

/* In cycles, on an H100: what things cost a warp scheduler, and how long one warp waits for them.
 */
static const double REQUEST_ISSUE = 1.5, BRANCH_ISSUE = 4, DIVERGENCE_ISSUE = 2, BARRIER_ISSUE = 4;
static const double INSTRUCTION_WAIT = 3, L1_WAIT = 30, BARRIER_WAIT = 60, USUAL_MISS_WAIT = 500;
static const double ATOMIC_LINE_NS = 0.4, ATOMIC_SECTOR_NS = 0.3, FLOAT_ATOMIC_NS = 1.76;
static const double SWAP_ROUND_NS = 1000;
/* A global request also has to find its lines in the L1 cache. */
static const double TAG_WAVEFRONTS = 0.35;

enum { LARGEST_BATCH = 20 }; /* each load needs a register */

typedef struct {
    double cycles, misses;
} Path;

static struct {
    Spots *spots;
    double first_on_sm; /* the part of the blocks that find an empty L1 cache */
    LIST(const Region *) shared_variables;
    size_t blocks_begun;
    Tally block;
    unsigned warps_seen; /* a set, since the last barrier */
    Path warp, slowest_warp;
    size_t batches, batch[2]; /* the open batches, of global and of shared loads; or 0 */
    size_t batch_loads[2], last_missed_batch;
} tally;

void tally_begin_launch(size_t blocks, Spots *spots)
{
    tally.first_on_sm = MIN(1, (double)TIMED_SMS / (double)blocks);
    tally.spots = spots;
    tally.shared_variables.count = 0;
}

void tally_region(const Region *region)
{
    if (region->space != SHARED || !region->is_variable) return;
    for (size_t i = 0; i < tally.shared_variables.count; i++)
        if (tally.shared_variables.items[i] == region) return;
    APPEND(tally.shared_variables, region);
}

size_t tally_static_shared_bytes(void)
{
    size_t bytes = 0;
    for (size_t i = 0; i < tally.shared_variables.count; i++)
        bytes += tally.shared_variables.items[i]->size;
    return bytes;
}

void tally_begin_block(void)
{
    tally.blocks_begun++;
    memset(&tally.block, 0, sizeof tally.block);
    l1_clear();
}

static void issue(double cycles, unsigned lanes)
{
    tally.block.measures[ISSUE_CYCLES] += cycles;
    tally.block.measures[LANE_ISSUE_CYCLES] += cycles * lane_count(lanes);
    tally.warp.cycles += cycles * INSTRUCTION_WAIT;
}

static double length(Path path)
{
    return path.cycles + path.misses * USUAL_MISS_WAIT;
}

static void end_warp(void)
{
    if (length(tally.warp) > length(tally.slowest_warp)) tally.slowest_warp = tally.warp;
    tally.warp = (Path){0, 0};
}

static void pass_barrier(void)
{
    tally.block.measures[PATH_CYCLES] += tally.slowest_warp.cycles + BARRIER_WAIT;
    tally.block.measures[PATH_MISSES] += tally.slowest_warp.misses;
    tally.slowest_warp = (Path){0, 0};
    tally.warps_seen = 0;
}

void tally_begin_warp(unsigned warp)
{
    end_warp();
    if (tally.warps_seen >> warp & 1) pass_barrier();
    tally.warps_seen |= 1U << warp;
    tally.batch[false] = tally.batch[true] = 0;
    issue(BARRIER_ISSUE, ~0U);
}

const Tally *tally_end_block(void)
{
    end_warp();
    pass_barrier();
    return &tally.block;
}

void tally_arithmetic(CodePoint *point, unsigned lanes)
{
    issue(point->cycles, lanes);
    if (point->flags & FILLS_ARRAY) tally.warp.cycles -= point->cycles * (INSTRUCTION_WAIT - 1);
    if (point->flags & READS_GRID_SIZE) note_grid_size_read();
    if (tally.spots && point->cycles > 0) spots_add_arithmetic(tally.spots, point, lanes);
}

void tally_branch(unsigned lanes)
{
    issue(BRANCH_ISSUE, lanes);
}

void tally_divergence(CodePoint *after)
{
    if (after) after->now.parts_lanes = true;
    issue(DIVERGENCE_ISSUE, ~0U);
    tally.batch[false] = tally.batch[true] = 0;
}

void tally_warp_operation(unsigned lanes, bool moves_data)
{
    issue(1, lanes);
    tally.block.measures[L1_WAVEFRONTS] += moves_data;
    tally.warp.cycles += moves_data * L1_WAIT;
    tally.batch[false] = tally.batch[true] = 0;
}

/* The constant cache serves one address at a time, and the first as part of the instruction. */
void tally_constant_load(unsigned lanes, const uintptr_t addresses[32])
{
    Request request = {.lanes = lanes};
    uintptr_t sorted[32];
    memcpy(request.addresses, addresses, sizeof request.addresses);
    for (unsigned i = request_sorted(&request, lanes, sorted); i-- > 1;)
        if (sorted[i] != sorted[i - 1]) issue(4, lanes);
}

size_t tally_load_batch(CodePoint *point, bool shared, size_t unrolled_turns)
{
    size_t *batch = &tally.batch[shared];
    if (!*batch || ++tally.batch_loads[shared] == LARGEST_BATCH ||
        (point->now.batch == *batch && point->now.repeats >= unrolled_turns)) {
        *batch = ++tally.batches;
        tally.batch_loads[shared] = 0;
        tally.warp.cycles += L1_WAIT;
    }
    point->now.repeats = point->now.batch == *batch ? point->now.repeats + 1 : 1;
    return point->now.batch = *batch;
}

void tally_end_batch(bool shared)
{
    tally.batch[shared] = 0;
}

static unsigned count_lines(const uintptr_t *sorted, unsigned count)
{
    unsigned lines = 1;
    for (unsigned i = 1; i < count; i++)
        lines += sorted[i] / LINE_BYTES != sorted[i - 1] / LINE_BYTES;
    return lines;
}

static void add_request(const Request *request, const uintptr_t *sorted, CodePoint *point)
{
    CusimRequests cost = request_cost(request, sorted);
    double *measures = tally.block.measures;
    issue(REQUEST_ISSUE, request->lanes);
    measures[L1_WAVEFRONTS] += (double)cost.wavefronts + !is_shared(request->kind) * TAG_WAVEFRONTS;
    tally.warp.cycles += (double)cost.wavefronts;
    if (!is_shared(request->kind)) cost.wavefronts = cost.fewest_wavefronts = 0;
    if (request->kind == CUSIM_GLOBAL_STORE || request->kind == CUSIM_GLOBAL_ATOMIC) {
        measures[STORED_SECTORS] += (double)cost.sectors;
        measures[STORED_LINES] += count_lines(sorted, cost.active_lanes);
    }
    add_requests(&tally.block.requests[request->kind], cost);
    if (tally.spots) spots_add_request(tally.spots, point, request, cost);
}

/* A table that every block reads stays in an SM's L1 cache from one block to the next. It shows by
 * a load that keeps within a few kilobytes, and in a later block goes no further. */
static bool reads_small_table(CodePoint *point, uintptr_t lowest, uintptr_t highest)
{
    enum { TABLE_BYTES = 64 << 10 };
    if (lowest < point->now.lowest || highest > point->now.highest) {
        point->now.lowest = point->now.highest ? MIN(point->now.lowest, lowest) : lowest;
        point->now.highest = MAX(point->now.highest, highest);
        point->now.widened_in = tally.blocks_begun;
    }
    return point->now.highest - point->now.lowest < TABLE_BYTES &&
           point->now.widened_in != tally.blocks_begun;
}

void tally_request(const Request *request, CodePoint *point, size_t batch)
{
    uintptr_t sorted[32];
    unsigned count = request_sorted(request, request->lanes, sorted);
    add_request(request, sorted, point);
    if (request->kind != CUSIM_GLOBAL_LOAD) return;
    double chance = reads_small_table(point, sorted[0], sorted[count - 1]) ? tally.first_on_sm : 1;
    unsigned missed = l1_load(sorted, count);
    tally.block.measures[MISSED_SECTORS] += missed * chance;
    if (missed == 0 || batch == tally.last_missed_batch) return;
    if (chance == 1) tally.last_missed_batch = batch;
    tally.warp.misses += chance;
}

/* How long one lane's atomic holds up its queue. `differences` has the bits by which its address
 * differs from the lane's before it. */
static double atomic_ns(TraceKind kind, uintptr_t differences)
{
    if (differences == 0 && kind == TRACE_FLOAT_ADD) return FLOAT_ATOMIC_NS;
    if (differences == 0 || differences >= LINE_BYTES) return ATOMIC_LINE_NS + ATOMIC_SECTOR_NS;
    return differences >= SECTOR_BYTES ? ATOMIC_SECTOR_NS : 0;
}

/* nvcc has a warp combine its integers first, if it can tell that they all go to one address. It
 * cannot where the data chooses the address, as in a histogram of equal values. We take it that it
 * can for an argument, for an array's first few elements, and for the one that has the block's
 * index. */
static bool is_plainly_one_address(const Request *request, uintptr_t address)
{
    size_t element = (address - request->start) / request->bytes;
    return launch_has_pointer(address) || element < 4 || element == blockIdx.x ||
           element == blockIdx.y || element == scheduler.block->number;
}

void tally_atomic(const Request *request, CodePoint *point, TraceKind kind)
{
    uintptr_t sorted[32];
    unsigned count = request_sorted(request, request->lanes, sorted);
    add_request(request, sorted, point);
    if (is_shared(request->kind)) return;

    if (kind == TRACE_ATOMIC && sorted[0] == sorted[count - 1] &&
        is_plainly_one_address(request, sorted[0]))
        count = 1;
    for (unsigned i = 0; i < count; i++) {
        bool repeats = sorted[i] == point->now.last_address;
        point->now.last_address = sorted[i];
        /* Of the threads that compete for a lock, or in a compare-and-swap loop, one wins a round.
         */
        double ns = repeats && kind == TRACE_SWAP
                        ? SWAP_ROUND_NS
                        : atomic_ns(kind, repeats  ? 0
                                          : i == 0 ? UINTPTR_MAX
                                                   : sorted[i] ^ sorted[i - 1]);
        uint32_t kilobyte = (sorted[i] - request->start) / ATOMIC_QUEUE_BYTES;
        tally.block.atomic_ns[(kilobyte * 0x9e3779b1U >> 16) % ATOMIC_QUEUES] += ns;
    }
}
