/* Sets of a warp's lanes, as 32 bits. */
#ifndef CUSIM_TIMING_LANES_H
#define CUSIM_TIMING_LANES_H

#include <stdbool.h>

#define FOR_EACH_BIT(bit, set)                                                                     \
    for (unsigned left_ = (set), bit; left_ && ((bit) = __builtin_ctz(left_), true);               \
         left_ &= left_ - 1)
#define FOR_EACH_LANE FOR_EACH_BIT

static inline unsigned first_lane(unsigned lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}

static inline unsigned lane_count(unsigned lanes)
{
    return lanes == ~0U ? 32 : (unsigned)__builtin_popcount(lanes);
}

static inline bool has_gaps(unsigned lanes)
{
    lanes >>= first_lane(lanes);
    return (lanes & (lanes + 1)) != 0;
}

#endif
