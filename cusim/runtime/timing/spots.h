/* What each spot in a kernel's code cost. They are kept only for a launch whose lines may be
 * printed. */
#ifndef CUSIM_TIMING_SPOTS_H
#define CUSIM_TIMING_SPOTS_H

#include "cusim/runtime/timing/traffic.h"

/* A spot is one kind of request at one point in the code, or the arithmetic of a basic block. */
enum { SPOT_ARITHMETIC = CUSIM_ACCESS_KINDS, SPOT_KINDS };

typedef struct {
    uint32_t code;
    int kind;
    CusimRequests counts;
    double cycles;      /* roughly what it costs an SM, to rank it by */
    double lost_cycles; /* the part of those that the best pattern would save */
    Request example;    /* its most wasteful request. For arithmetic, only the lanes count */
    double example_loss;
} Spot;

typedef LIST(Spot) Spots;

struct CodePoint;
void spots_add_request(Spots *spots, struct CodePoint *point, const Request *request,
                       CusimRequests cost);
void spots_add_arithmetic(Spots *spots, struct CodePoint *point, unsigned lanes);

#endif
