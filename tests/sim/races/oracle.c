/* The rules for races, by brute force. Every thread carries the whole set of accesses that happen
 * before it, and every pair of accesses is compared. Nothing is summarised, and nothing forgotten.
 */
#include "program.h"

#include <stdint.h>

typedef uint64_t Steps; /* a set */
enum { IN_BLOCK, IN_DEVICE, SCOPES };

typedef struct {
    Steps past, observed[SCOPES], released[SCOPES];
    bool has_fenced[SCOPES];
} Thread;

typedef struct {
    const Step *step;
    int number;
    bool is_flag; /* a volatile store after a fence */
} Access;

typedef struct {
    Thread threads[BLOCKS][ACTORS];
    Steps in_block[BLOCKS][CELLS], in_device[CELLS]; /* what has been published at each cell */
    Access accesses[MOST_STEPS];
    int access_count;
} World;

static bool is_atomic(const Access *access)
{
    return access->step->action >= ATOMIC_ADD;
}

static bool is_plain_read(const Access *access)
{
    return access->step->action <= READ_BYTE;
}

static bool is_write(const Access *access)
{
    return access->step->action == WRITE ||
           (access->step->action == VOLATILE_WRITE && !access->is_flag);
}

static bool is_for_block(const Step *step)
{
    return step->cell >= GLOBAL_CELLS || (step->action >= ATOMIC_ADD && step->block_scope);
}

static bool is_count(const Access *access)
{
    return access->step->action == ATOMIC_ADD &&
           (access->step->cell >= GLOBAL_CELLS || !access->step->block_scope);
}

static bool same_cell(const Step *a, const Step *b)
{
    return a->cell == b->cell && (a->cell < GLOBAL_CELLS || a->block == b->block);
}

static bool conflict_one_way(const Access *a, const Access *b)
{
    if (is_write(a)) return true;
    if (is_plain_read(a)) return b->is_flag || is_atomic(b);
    if (a->is_flag) return b->is_flag || is_count(b);
    return is_atomic(a) && is_atomic(b) && a->step->block_scope && a->step->block != b->step->block;
}

static bool conflict(const Access *earlier, const Access *later)
{
    return conflict_one_way(earlier, later) || conflict_one_way(later, earlier) ||
           (earlier->step->action == VOLATILE_READ && later->is_flag);
}

static bool races_with_earlier(const World *world, const Access *later, const Thread *thread)
{
    Steps before = thread->past;
    if (later->step->action >= VOLATILE_READ)
        before |= thread->observed[IN_BLOCK] | thread->observed[IN_DEVICE];
    bool is_seen = false; /* by a later atomic whose result was used */
    for (int i = world->access_count; i-- > 0;) {
        const Access *earlier = &world->accesses[i];
        if (!same_cell(earlier->step, later->step)) continue;
        bool is_excused = is_seen && is_atomic(earlier) && is_write(later);
        if (conflict(earlier, later) && !is_excused && !(before >> earlier->number & 1))
            return true;
        if (is_write(earlier)) break; /* it was compared with all that came before */
        is_seen |= is_atomic(earlier) && earlier->step->uses_result;
    }
    return false;
}

static Steps *published(World *world, const Step *step, int scope)
{
    return scope == IN_BLOCK ? &world->in_block[step->block][step->cell]
                             : &world->in_device[step->cell];
}

static Steps updates_of_cell(const World *world, const Step *step)
{
    Steps updates = 0;
    for (int i = 0; i < world->access_count; i++) {
        const Access *access = &world->accesses[i];
        if (same_cell(access->step, step) && (access->is_flag || is_atomic(access)))
            updates |= 1ULL << access->number;
    }
    return updates;
}

static void hand_on(World *world, const Access *access, Thread *thread)
{
    const Step *step = access->step;
    bool stores = access->is_flag || step->action == ATOMIC_ADD || step->action == ATOMIC_XOR;
    bool looks = step->action == VOLATILE_READ || (is_atomic(access) && step->uses_result);
    for (int scope = IN_BLOCK; scope <= (is_for_block(step) ? IN_BLOCK : IN_DEVICE); scope++) {
        Steps *flag = published(world, step, scope);
        if (stores && thread->has_fenced[scope])
            *flag |= thread->released[scope] | updates_of_cell(world, step);
        if (looks) thread->observed[scope] |= *flag;
        if (looks && step->action == ATOMIC_ADD && thread->has_fenced[scope]) thread->past |= *flag;
    }
}

static void fence(Thread *thread, int widest)
{
    for (int scope = IN_BLOCK; scope <= widest; scope++) thread->past |= thread->observed[scope];
    for (int scope = IN_BLOCK; scope <= widest; scope++) {
        thread->released[scope] = thread->past;
        thread->has_fenced[scope] = true;
    }
}

static void meet_in_block(Thread *threads, unsigned actors)
{
    for (int a = 0; a < ACTORS; a++)
        for (int b = 0; b < ACTORS; b++) {
            if (!(actors >> a & actors >> b & 1)) continue;
            threads[a].past |= threads[b].past;
            for (int scope = IN_BLOCK; scope < SCOPES; scope++) {
                threads[a].observed[scope] |= threads[b].observed[scope];
                threads[a].released[scope] |= threads[b].released[scope];
                threads[a].has_fenced[scope] |= threads[b].has_fenced[scope];
            }
        }
}

bool has_race(const Program *program, const Execution *execution)
{
    World world = {0};
    Steps done = 0;
    for (int i = 0; i < execution->count; i++) {
        int number = execution->steps[i];
        if (done >> number & 1) continue; /* a barrier takes effect as its first thread leaves */
        done |= 1ULL << number;
        const Step *step = &program->steps[number];
        Thread *thread = &world.threads[step->block][__builtin_ctz(step->actors)];
        if (step->action == FENCE) fence(thread, step->block_scope ? IN_BLOCK : IN_DEVICE);
        if (step->action == SYNC_WARP || step->action == SYNC_BLOCK)
            meet_in_block(world.threads[step->block], step->actors);
        if (step->action == SYNC_GRID) world.access_count = 0;
        if (step->action >= FENCE) continue;

        Access access = {step, number,
                         step->action == VOLATILE_WRITE && thread->has_fenced[IN_BLOCK]};
        if (races_with_earlier(&world, &access, thread)) return true;
        world.accesses[world.access_count++] = access;
        thread->past |= 1ULL << number;
        hand_on(&world, &access, thread);
    }
    return false;
}
