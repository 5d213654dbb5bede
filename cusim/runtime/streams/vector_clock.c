#include "cusim/runtime/streams/vector_clock.h"

typedef struct {
    unsigned in_practice, promised; /* the first is never the smaller */
} Steps;

struct VectorClock {
    unsigned slots;
    Steps steps[];
};

static unsigned slots_of(const VectorClock *clock)
{
    return clock ? clock->slots : 0;
}

static Steps steps_of(const VectorClock *clock, unsigned slot)
{
    return slot < slots_of(clock) ? clock->steps[slot] : (Steps){0, 0};
}

static VectorClock *copy(const VectorClock *clock, unsigned least_slots)
{
    unsigned slots = MAX(slots_of(clock), least_slots);
    VectorClock *made = zeroed(sizeof *made + slots * sizeof(Steps));
    made->slots = slots;
    for (unsigned slot = 0; slot < slots_of(clock); slot++) made->steps[slot] = clock->steps[slot];
    return made;
}

Order clock_holds(const VectorClock *clock, unsigned slot, unsigned step)
{
    Steps steps = steps_of(clock, slot);
    return step <= steps.promised ? PROMISED : step <= steps.in_practice ? IN_PRACTICE : UNORDERED;
}

const VectorClock *clock_with(const VectorClock *clock, unsigned slot, unsigned step)
{
    VectorClock *made = copy(clock, slot + 1);
    made->steps[slot] = (Steps){step, step};
    return made;
}

bool clock_covers(const VectorClock *own, const VectorClock *other, Order how)
{
    for (unsigned slot = 0; own != other && slot < slots_of(other); slot++) {
        Steps mine = steps_of(own, slot), theirs = other->steps[slot];
        if (theirs.in_practice > mine.in_practice) return false;
        if (how == PROMISED && theirs.promised > mine.promised) return false;
    }
    return true;
}

const VectorClock *clock_join(const VectorClock *own, const VectorClock *other, Order how)
{
    if (clock_covers(own, other, how)) return own;
    if (how == PROMISED && clock_covers(other, own, how)) return other;
    VectorClock *joined = copy(own, other->slots);
    for (unsigned slot = 0; slot < other->slots; slot++) {
        Steps *mine = &joined->steps[slot], theirs = other->steps[slot];
        mine->in_practice = MAX(mine->in_practice, theirs.in_practice);
        if (how == PROMISED) mine->promised = MAX(mine->promised, theirs.promised);
    }
    return joined;
}
