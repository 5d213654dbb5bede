#include "cusim/runtime/checks/thread_clock.h"

#include <stdlib.h>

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
    free(node);
}

static ThreadClock *new_node(ThreadClock content)
{
    ThreadClock *node = malloc(sizeof *node);
    if (!node) out_of_memory();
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

/* A node with the later of each time in two of one level. Where one of them already is that, it is
 * shared and not copied, so that the next join of the two ends at once. */
static ThreadClock *joined(ThreadClock *a, ThreadClock *b)
{
    if (a == b || !a || !b) return share(a ? a : b);
    ThreadClock both = {.level = a->level};
    bool is_a = true, is_b = true;
    for (int i = 0; i < BRANCHES; i++) {
        if (a->level > 0) {
            both.branches[i] = joined(a->branches[i], b->branches[i]);
            is_a &= both.branches[i] == a->branches[i];
            is_b &= both.branches[i] == b->branches[i];
        } else {
            both.times[i] = MAX(a->times[i], b->times[i]);
            is_a &= both.times[i] == a->times[i];
            is_b &= both.times[i] == b->times[i];
        }
    }
    if (!is_a && !is_b) return new_node(both);
    for (int i = 0; a->level > 0 && i < BRANCHES; i++) thread_clock_clear(&both.branches[i]);
    return share(is_b ? b : a);
}

void thread_clock_join(ThreadClock **clock, ThreadClock *other)
{
    if (!other || other == *clock) return;
    share(other);
    while (*clock && (*clock)->level != other->level)
        add_level((*clock)->level < other->level ? clock : &other);
    ThreadClock *both = joined(*clock, other);
    thread_clock_clear(clock);
    thread_clock_clear(&other);
    *clock = both;
}
