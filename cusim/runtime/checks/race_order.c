/* What orders one thread's access before another's. See race.h. */
#include "cusim/runtime/checks/race.h"

typedef struct {
    Record time;
    size_t block;
} Turn;

/* A fence publishes what was behind its thread, to whoever later sees an atomic update. */
typedef struct {
    Record me, barrier, warp_synced;
    size_t block;
    bool whole_device;
} Fence;

RaceState race;
static LIST(Turn) turns;
static LIST(Fence) fences;

static Record tick(void)
{
    race_leave_thread();
    race.me += TICK;
    return race.now += TICK;
}

void race_order_all(void)
{
    race.floor = tick();
    turns.count = fences.count = 0;
    race.has_fences = false;
}

void race_resume_block(BlockOrder *block)
{
    race.block = block;
    race.turn = tick();
    race.barrier = block->barrier;
    APPEND(turns, (Turn){race.turn, block->number});
}

/* The times that an earlier block left in `block` are too old to order anything of this one's. */
void race_start_block(BlockOrder *block, size_t number)
{
    block->number = number;
    for (int warp = 0; block->acquired_by_any && warp < 32; warp++) block->warps[warp].acquired = 0;
    block->acquired = block->acquired_by_any = block->last_fence = 0;
    race_resume_block(block);
    block->start = race.turn;
}

void race_block_barrier(void)
{
    race.barrier = race.block->barrier = tick();
    race.block->acquired = race.block->acquired_by_any;
}

void race_warp_barrier(unsigned warp, unsigned lanes, bool whole_warp)
{
    Record now = tick();
    if (whole_warp) {
        race.block->warps[warp].synced = now;
        return;
    }
    if (!race.block->warps[warp].lanes)
        race.block->warps[warp].lanes = zeroed(sizeof(Record[32][32]));
    Record(*synced)[32] = race.block->warps[warp].lanes;
    for (int b = 0; b < 32; b++) { /* the lanes pool what they know of lane b */
        Record latest = lanes >> b & 1 ? now : 0;
        for (unsigned a = lanes; a; a &= a - 1) latest = MAX(latest, synced[__builtin_ctz(a)][b]);
        for (unsigned a = lanes; a; a &= a - 1) synced[__builtin_ctz(a)][b] = latest;
    }
}

void race_fence(bool whole_device)
{
    BlockOrder *block = race.block;
    block->last_fence = tick();
    race.has_fences = true;
    APPEND(fences,
           (Fence){race.me, block->barrier, block->warps[record_thread(race.me) / 32].synced,
                   block->number, whole_device});
}

void race_acquire(Record update)
{
    Record *acquired = &race.block->warps[record_thread(race.me) / 32].acquired;
    *acquired = MAX(*acquired, update | (TICK - 1));
    race.block->acquired_by_any = MAX(race.block->acquired_by_any, *acquired);
}

void race_become_element(size_t index)
{
    static BlockOrder block;
    const size_t per_block = 1 << THREAD_BITS;
    race_leave_thread();
    if (index % per_block == 0 || turns.count == 0) race_start_block(&block, index / per_block);
    race_become_thread(index % per_block);
}

size_t race_block_of(Record record)
{
    size_t low = 0, high = turns.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(turns.items[middle].time <= record ? &low : &high) = middle;
    }
    return turns.items[low].block;
}

static bool is_published(Record record, size_t block, Record acquired)
{
    size_t first = 0, high = fences.count; /* the first fence after the record */
    while (first < high) {
        size_t middle = (first + high) / 2;
        if (fences.items[middle].me / TICK > record / TICK)
            high = middle;
        else
            first = middle + 1;
    }
    for (size_t i = first; i < fences.count && fences.items[i].me <= acquired; i++) {
        const Fence *fence = &fences.items[i];
        unsigned fencer = record_thread(fence->me), thread = record_thread(record);
        if (fence->block != block || (!fence->whole_device && block != race.block->number))
            continue;
        if (fencer == thread || record < fence->barrier ||
            (fencer / 32 == thread / 32 && record < fence->warp_synced))
            return true;
    }
    return false;
}

bool race_is_ordered(Record record)
{
    if (record < race.floor) return true;
    const BlockOrder *own = race.block;
    size_t block = record >= race.turn ? own->number : race_block_of(record);
    unsigned me = record_thread(race.me), other = record_thread(record), warp = me / 32;
    if (block == own->number) {
        if (other == me || record < own->barrier) return true;
        if (other / 32 == warp && record < own->warps[warp].synced) return true;
        if (other / 32 == warp && own->warps[warp].lanes &&
            record < own->warps[warp].lanes[me % 32][other % 32])
            return true;
    }
    return is_published(record, block, MAX(own->acquired, own->warps[warp].acquired));
}
