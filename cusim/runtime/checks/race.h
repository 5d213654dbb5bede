/* Races between the threads of one launch.
 *
 * Time here is a counter that goes up at each barrier, fence and change of block. Each cell of
 * memory keeps records of its last plain write, two reads and two atomic updates. (With one read, a
 * thread's own would hide an earlier thread's.) A new access races with a record unless a barrier,
 * a __syncwarp, or a fence with an atomic, lies between them.  */
#ifndef CUSIM_CHECKS_RACE_H
#define CUSIM_CHECKS_RACE_H

#include "cusim/runtime/memory/region.h"

/* From the high bits down: the time, the thread's rank in its block, and the site (access.h). So
 * records compare by time, and a time is a record with the rest cleared. */
typedef uint64_t Record;
enum { SITE_BITS = 14, THREAD_BITS = 10, TICK = 1 << (SITE_BITS + THREAD_BITS) };
enum { THREAD_MASK = TICK - (1 << SITE_BITS) };

typedef enum { WRITES = 0, READS = 1, UPDATES = 3, PLANES = 5 } Plane;

/* What a block knows to be behind it. */
typedef struct {
    size_t number;
    Record start, barrier, last_fence;
    Record acquired, acquired_by_any; /* the latest atomic update seen: by all, and by any thread */
    struct {
        Record synced, acquired;
        Record (*lanes)[32]; /* [a][b]: when lane a last synced with b, in a part of the warp */
    } warps[32];
} BlockOrder;

typedef struct {
    Record now, me; /* `me` is the time and the running thread */
    Record floor;   /* everything earlier is behind all threads */
    Record turn;    /* everything since is the running block's */
    Record barrier;
    BlockOrder *block;
    bool has_open_store, has_fences;
} RaceState;
extern RaceState race;

void race_order_all(void);
void race_start_block(BlockOrder *block, size_t number);
void race_resume_block(BlockOrder *block);
void race_block_barrier(void);
void race_warp_barrier(unsigned warp, unsigned lanes, bool whole_warp);
void race_fence(bool whole_device);
void race_become_element(size_t index);

/* Whether a record is behind the running thread, by any route (race_order.c). */
bool race_is_ordered(Record record);
size_t race_block_of(Record record);
void race_acquire(Record update);

static inline unsigned record_thread(Record record)
{
    return (record & THREAD_MASK) >> SITE_BITS;
}

/* Two threads may store the same value. A store is seen before it happens, so it stays open until
 * its thread writes again or stops, and is compared then. */
void race_close_store(void);

static inline void race_leave_thread(void)
{
    if (race.has_open_store) race_close_store();
}

static inline void race_become_thread(unsigned rank)
{
    race.me = race.now | (Record)rank << SITE_BITS;
}

/* `plane` says what kind of access it is. Returns whether any of the cells has been written since
 * the running block began. */
bool race_check(Region *region, size_t offset, size_t bytes, Plane plane, unsigned site);

/* For a read that no other access of this launch came before (runs.c). */
void race_add_first_read(Region *region, size_t offset, size_t bytes, Record read);

/* Marks the site of the running thread's read of this cell, if any, as only a peek. */
void race_forgive_peek(const Region *region, size_t offset);

/* Each block has its own shared memory, so there only the running block's records count. */
ALWAYS_INLINE Record race_floor(bool shared)
{
    return shared ? MAX(race.turn, race.barrier) : race.floor;
}

ALWAYS_INLINE bool plainly_ordered(Record record, bool shared)
{
    return record < race_floor(shared) ||
           (record >= race.turn &&
            (record < race.barrier || ((record ^ race.me) & THREAD_MASK) == 0));
}

#endif
