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

static void add_turn(Spot *spot, CusimRequests cost, double cycles, double lost_cycles)
{
    add_requests(&spot->counts, cost);
    spot->cycles += cycles;
    spot->lost_cycles += lost_cycles;
}

void spots_add_request(Spots *spots, CodePoint *point, const Request *request, CusimRequests cost)
{
    Spot *spot = spot_of(spots, point, request->kind);
    double lost = (double)(cost.sectors - cost.fewest_sectors) * SECTOR_CYCLES +
                  (double)(cost.wavefronts - cost.fewest_wavefronts) * WAVEFRONT_CYCLES;
    add_turn(spot, cost,
             (double)cost.sectors * SECTOR_CYCLES + (double)cost.wavefronts * WAVEFRONT_CYCLES,
             lost);
    if (lost <= spot->example_loss) return;
    spot->example = *request;
    spot->example_loss = lost;
}

void spots_add_arithmetic(Spots *spots, CodePoint *point, unsigned lanes)
{
    Spot *spot = spot_of(spots, point, SPOT_ARITHMETIC);
    double cycles = point->cycles * INSTRUCTION_CYCLES, idle = 1 - lane_count(lanes) / 32.0;
    add_turn(spot, (CusimRequests){.requests = 1, .active_lanes = lane_count(lanes)}, cycles,
             cycles * idle);
    /* Idle lanes between busy ones show divergence best. */
    double loss = idle + has_gaps(lanes);
    if (loss <= spot->example_loss) return;
    spot->example.lanes = lanes;
    spot->example_loss = loss;
}
