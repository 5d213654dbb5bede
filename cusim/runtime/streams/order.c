#include "cusim/runtime/streams/order.h"

typedef struct {
    unsigned in_practice, promised; /* the first is never the smaller */
} Steps;

struct Clock {
    unsigned lanes;
    Steps steps[];
};

static unsigned lanes_of(const Clock *clock)
{
    return clock ? clock->lanes : 0;
}

static Steps steps_of(const Clock *clock, unsigned lane)
{
    return lane < lanes_of(clock) ? clock->steps[lane] : (Steps){0, 0};
}

static Clock *copy(const Clock *clock, unsigned least_lanes)
{
    unsigned lanes = MAX(lanes_of(clock), least_lanes);
    Clock *made = zeroed(sizeof *made + lanes * sizeof(Steps));
    made->lanes = lanes;
    for (unsigned lane = 0; lane < lanes_of(clock); lane++) made->steps[lane] = clock->steps[lane];
    return made;
}

Order clock_holds(const Clock *clock, unsigned lane, unsigned step)
{
    Steps steps = steps_of(clock, lane);
    return step <= steps.promised ? PROMISED : step <= steps.in_practice ? IN_PRACTICE : UNORDERED;
}

const Clock *clock_with(const Clock *clock, unsigned lane, unsigned step)
{
    Clock *made = copy(clock, lane + 1);
    made->steps[lane] = (Steps){step, step};
    return made;
}

bool clock_covers(const Clock *own, const Clock *other, Order how)
{
    for (unsigned lane = 0; own != other && lane < lanes_of(other); lane++) {
        Steps mine = steps_of(own, lane), theirs = other->steps[lane];
        if (theirs.in_practice > mine.in_practice) return false;
        if (how == PROMISED && theirs.promised > mine.promised) return false;
    }
    return true;
}

const Clock *clock_join(const Clock *own, const Clock *other, Order how)
{
    if (clock_covers(own, other, how)) return own;
    if (how == PROMISED && clock_covers(other, own, how)) return other;
    Clock *joined = copy(own, other->lanes);
    for (unsigned lane = 0; lane < other->lanes; lane++) {
        Steps *mine = &joined->steps[lane], theirs = other->steps[lane];
        mine->in_practice = MAX(mine->in_practice, theirs.in_practice);
        if (how == PROMISED) mine->promised = MAX(mine->promised, theirs.promised);
    }
    return joined;
}
