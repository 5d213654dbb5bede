#include "cusim/runtime/timing/cure.h"

#include <stdlib.h>

/* The bytes from each active lane to the next, if most of them agree. Otherwise -1. */
static long usual_stride(const Request *request)
{
    long strides[32], count = 0;
    unsigned before = first_lane(request->lanes);
    FOR_EACH_LANE(lane, request->lanes & (request->lanes - 1))
    {
        strides[count++] = labs((long)(request->addresses[lane] - request->addresses[before]));
        before = lane;
    }
    for (long i = 0; i < count; i++) {
        long agreeing = 0;
        for (long j = 0; j < count; j++) agreeing += strides[j] == strides[i];
        if (2 * agreeing > count) return strides[i];
    }
    return -1;
}

static void cure_sectors(FILE *file, const Request *request)
{
    enum { LARGEST_STRUCT = 64 };
    long stride = usual_stride(request);
    if (has_gaps(request->lanes) && stride <= LARGEST_STRUCT)
        fputs("idle lanes leave gaps in these sectors;\n"
              "        give the work to neighbouring threads, so that whole warps do it or skip it",
              file);
    else if (stride < 0)
        fputs(
            "the lanes' addresses are scattered;\n"
            "        sort or group the data, so that neighbouring lanes use neighbouring elements",
            file);
    else if (stride <= request->bytes)
        fputs(
            "the lanes are side by side, but their runs do not begin where sectors do;\n"
            "        start each row or tile at a multiple of 32 bytes, and make blocks 32 threads "
            "wide",
            file);
    else if (stride <= LARGEST_STRUCT)
        fprintf(
            file,
            "neighbouring lanes are %ld bytes apart and each uses %u; keep each field in its own\n"
            "        array (a struct of arrays), so that thread i uses element i",
            stride, request->bytes);
    else
        fprintf(
            file,
            "neighbouring lanes are %ld bytes apart; let threadIdx.x run along a row, not down a\n"
            "        column, or turn the data round in a tile of shared memory",
            stride);
}

static void cure_banks(FILE *file, const Request *request)
{
    long stride = usual_stride(request);
    if (request->kind == CUSIM_SHARED_ATOMIC && stride <= 0)
        fputs("lanes whose atomics meet in one bank take turns;\n"
              "        combine their values first, with shuffles, or keep several copies of the "
              "counts",
              file);
    else if (stride <= request->bytes)
        fputs("lanes want different words from the same bank, and take turns;\n"
              "        pad the array's rows, or let neighbouring lanes use neighbouring words",
              file);
    else
        fprintf(
            file,
            "neighbouring lanes are %ld words apart, so they meet in the same banks; pad each row\n"
            "        by one element, as in tile[32][33], or let them use neighbouring words",
            stride / WORD_BYTES);
}

static void cure_divergence(FILE *file, unsigned lanes)
{
    fputs("a warp takes as long with lanes idle as with all at work (divergence);\n", file);
    fputs(has_gaps(lanes)
              ? "        let the 32 neighbouring threads of a warp take the same branch"
              : "        share the work among all 32 lanes, in blocks that are a multiple of 32",
          file);
}

/* The part of its cost that the best pattern would save. */
static double spot_waste(const Spot *spot)
{
    if (spot->kind != SPOT_ARITHMETIC) return spot->lost_cycles / spot->cycles;
    return 1 - (double)spot->counts.active_lanes / (double)spot->counts.requests / 32;
}

void cure_print(FILE *file, const Spot *spot)
{
    double waste = spot_waste(spot);
    if (waste < 0.18) {
        fprintf(file, "  This line wastes %s. To go much faster, it must run less often.\n",
                waste > 0 ? "little" : "nothing");
        return;
    }
    fputs("  cure: ", file);
    if (spot->kind == SPOT_ARITHMETIC)
        cure_divergence(file, spot->example.lanes);
    else if (is_shared(spot->example.kind))
        cure_banks(file, &spot->example);
    else
        cure_sectors(file, &spot->example);
    fputs(".\n", file);
}
