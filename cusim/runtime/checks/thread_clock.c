#include "cusim/runtime/checks/thread_clock.h"

enum { DIGIT_BITS = 3, BRANCHES = 1 << DIGIT_BITS };

/* Each level of the tree picks a branch by one digit of the key, the highest first. */
struct ThreadClock {
    unsigned users; /* a node that has more than one must not change */
    unsigned level; /* 0 for a leaf */
    union {
        ThreadClock *branches[BRANCHES];
        Time times[BRANCHES];
    };
};

static ThreadClock *spare; /* nodes to use again, linked by their first branch */

static unsigned digit(uint64_t key, unsigned level)
{
    return key >> level * DIGIT_BITS & (BRANCHES - 1);
}

static bool has_room_for(const ThreadClock *node, uint64_t key)
{
    return key >> node->level * DIGIT_BITS < BRANCHES;
}

Time thread_clock_get(const ThreadClock *clock, uint64_t key)
{
    if (clock && !has_room_for(clock, key)) return 0;
    while (clock && clock->level > 0) clock = clock->branches[digit(key, clock->level)];
    return clock ? clock->times[digit(key, 0)] : 0;
}

static ThreadClock *share(ThreadClock *node)
{
    if (node) node->users++;
    return node;
}

void thread_clock_clear(ThreadClock **clock)
{
    ThreadClock *node = *clock;
    *clock = NULL;
    if (!node || --node->users > 0) return;
    for (int i = 0; node->level > 0 && i < BRANCHES; i++)
        if (node->branches[i]) thread_clock_clear(&node->branches[i]);
    node->branches[0] = spare;
    spare = node;
}

void thread_clock_copy(ThreadClock **clock, ThreadClock *other)
{
    share(other);
    thread_clock_clear(clock);
    *clock = other;
}

static ThreadClock *new_node(ThreadClock content)
{
    ThreadClock *node = spare ? spare : zeroed(sizeof *node);
    spare = node->branches[0];
    *node = content;
    node->users = 1;
    return node;
}

/* Copy on write: returns a node at `*link` that nobody shares. */
static ThreadClock *unshared(ThreadClock **link, unsigned level)
{
    ThreadClock *old = *link;
    if (!old) return *link = new_node((ThreadClock){.level = level});
    if (old->users == 1) return old;
    old->users--;
    for (int i = 0; level > 0 && i < BRANCHES; i++) share(old->branches[i]);
    return *link = new_node(*old);
}

static void add_level(ThreadClock **clock)
{
    *clock = new_node((ThreadClock){.level = (*clock)->level + 1, .branches = {*clock}});
}

void thread_clock_raise(ThreadClock **clock, uint64_t key, Time time)
{
    if (thread_clock_get(*clock, key) >= time) return;
    if (!*clock) unshared(clock, (unsigned)(63 - __builtin_clzll(key | 1)) / DIGIT_BITS);
    while (!has_room_for(*clock, key)) add_level(clock);
    ThreadClock *node = unshared(clock, (*clock)->level);
    while (node->level > 0)
        node = unshared(&node->branches[digit(key, node->level)], node->level - 1);
    node->times[digit(key, 0)] = time;
}

/* Whether no time in `b` is later than in `a`, for two nodes of one level. */
static bool includes(const ThreadClock *a, const ThreadClock *b)
{
    if (!a) return !b;
    for (int i = 0; b && i < BRANCHES; i++) {
        if (a->level == 0
                ? a->times[i] < b->times[i]
                : a->branches[i] != b->branches[i] && !includes(a->branches[i], b->branches[i]))
            return false;
    }
    return true;
}

/* Where one node already includes the other it is shared, not copied, so that the next join of the
 * two ends at once. */
static void join_nodes(ThreadClock **link, ThreadClock *other)
{
    if (!other || other == *link) return;
    if (includes(other, *link)) {
        thread_clock_copy(link, other);
    } else if (!includes(*link, other)) {
        ThreadClock *node = unshared(link, other->level);
        for (int i = 0; i < BRANCHES; i++) {
            if (node->level > 0)
                join_nodes(&node->branches[i], other->branches[i]);
            else
                node->times[i] = MAX(node->times[i], other->times[i]);
        }
    }
}

void thread_clock_join(ThreadClock **clock, ThreadClock *other)
{
    if (!other || other == *clock) return;
    share(other);
    while (*clock && (*clock)->level != other->level)
        add_level((*clock)->level < other->level ? clock : &other);
    join_nodes(clock, other);
    thread_clock_clear(&other);
}
