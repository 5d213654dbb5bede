#include "cusim/runtime/timing/spots.h"

#include "cusim/runtime/timing/code.h"

/* An SM takes a cycle for a wavefront, and issues four instructions in one. A sector from memory
 * takes it longer, but many come from a cache. */
static const double SECTOR_CYCLES = 1, WAVEFRONT_CYCLES = 1, INSTRUCTION_CYCLES = 0.25;

static Spot *spot_of(Spots *spots, CodePoint *point, int kind)
{
    if (!point->now.spots[kind]) {
        APPEND(*spots, (Spot){.code = point->costliest, .kind = kind, .example_loss = -1});
        point->now.spots[kind] = spots->count;
    }
    return &spots->items[point->now.spots[kind] - 1];
}

/* Returns whether this is the spot's most wasteful turn so far. */
static bool add_turn(Spot *spot, CusimRequests cost, double cycles, double fewest_cycles)
{
    add_requests(&spot->counts, cost);
    spot->cycles += cycles;
    spot->lost_cycles += cycles - fewest_cycles;
    bool is_worst = cycles - fewest_cycles > spot->example_loss;
    if (is_worst) spot->example_loss = cycles - fewest_cycles;
    return is_worst;
}

void spots_add_request(Spots *spots, CodePoint *point, const Request *request, CusimRequests cost)
{
    Spot *spot = spot_of(spots, point, request->kind);
    if (add_turn(spot, cost,
                 (double)cost.sectors * SECTOR_CYCLES + (double)cost.wavefronts * WAVEFRONT_CYCLES,
                 (double)cost.fewest_sectors * SECTOR_CYCLES +
                     (double)cost.fewest_wavefronts * WAVEFRONT_CYCLES))
        spot->example = *request;
}

void spots_add_arithmetic(Spots *spots, CodePoint *point, unsigned lanes)
{
    Spot *spot = spot_of(spots, point, SPOT_ARITHMETIC);
    CusimRequests cost = {.requests = 1, .active_lanes = lane_count(lanes)};
    double cycles = point->cycles * INSTRUCTION_CYCLES;
    if (add_turn(spot, cost, cycles, cycles * lane_count(lanes) / 32)) spot->example.lanes = lanes;
}
