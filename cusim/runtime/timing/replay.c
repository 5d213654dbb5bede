#include "cusim/runtime/timing/replay.h"

#include "cusim/runtime/timing/flow.h"
#include "cusim/runtime/timing/requests.h"
#include "cusim/runtime/timing/tally.h"

/* Lanes that will take their next step together, at `node`. */
typedef struct {
    unsigned lanes;
    int node, progress;
} Group;

typedef struct {
    const TraceEvent *next[32]; /* for each lane; NULL at its end */
    Group groups[32];
    int group_count;
    bool is_ordered; /* the graph is needed only once the lanes part */
} Replay;

static const TraceEvent *after(const TraceEvent *event)
{
    return event[1].kind == TRACE_PAUSE ? event[1].address : &event[1];
}

static void order_graph(Replay *replay, unsigned lanes, int from)
{
    FOR_EACH_LANE(lane, lanes)
    {
        int node = from;
        for (const TraceEvent *event = replay->next[lane]; event; event = after(event))
            node = flow_follow(node, event->code);
    }
    flow_order();
    replay->is_ordered = true;
}

static void join_group(Replay *replay, unsigned lanes, int from, int node)
{
    int progress = replay->is_ordered ? flow_progress(from, node) : 0, i = 0;
    while (i < replay->group_count && replay->groups[i].progress != progress) i++;
    if (i == replay->group_count)
        replay->groups[replay->group_count++] = (Group){0, node, progress};
    replay->groups[i].lanes |= lanes;
}

/* Sorts lanes that have just left a node by where they go next. */
static void regroup(Replay *replay, unsigned lanes, int from)
{
    while (lanes) {
        uint32_t code = replay->next[first_lane(lanes)]->code;
        unsigned together = 0;
        FOR_EACH_LANE(lane, lanes) together |= (unsigned)(replay->next[lane]->code == code) << lane;
        if (together != lanes) {
            if (!replay->is_ordered) order_graph(replay, lanes, from);
            tally_divergence();
        }
        join_group(replay, together, from, flow_follow(from, code));
        lanes &= ~together;
    }
}

static Group take_hindmost(Replay *replay)
{
    Group *hindmost = replay->groups;
    for (int i = 1; i < replay->group_count; i++)
        if (replay->groups[i].progress < hindmost->progress) hindmost = &replay->groups[i];
    Group taken = *hindmost;
    *hindmost = replay->groups[--replay->group_count];
    return taken;
}

/* Returns the lanes that go on. */
static unsigned step(Replay *replay, Group group)
{
    const TraceEvent *event = replay->next[first_lane(group.lanes)];
    Access access; /* too large to clear at every step */
    access.point = flow_point(group.node);
    access.kind = event->kind;
    access.bytes = event->bytes;
    access.lanes = group.lanes;
    unsigned going_on = group.lanes;
    FOR_EACH_LANE(lane, group.lanes)
    {
        access.addresses[lane] = (uintptr_t)replay->next[lane]->address;
        replay->next[lane] = after(replay->next[lane]);
        if (!replay->next[lane]) going_on &= ~(1U << lane);
    }

    if (access.kind == TRACE_CODE) {
        tally_arithmetic(access.point, access.lanes);
    } else if (access.kind == TRACE_WARP_OP) {
        requests_flush();
        tally_warp_operation(access.lanes, access.bytes > 0);
    } else {
        requests_add(&access);
    }
    return going_on;
}

size_t replay_warp(const TraceEvent *const lanes[32])
{
    Replay replay = {0};
    unsigned present = 0;
    for (int lane = 0; lane < 32; lane++) {
        replay.next[lane] = lanes[lane];
        present |= (unsigned)(lanes[lane] != NULL) << lane;
    }
    size_t events = 0;
    flow_clear();
    regroup(&replay, present, FLOW_START);
    while (replay.group_count > 0) {
        Group group = take_hindmost(&replay);
        events += lane_count(group.lanes);
        regroup(&replay, step(&replay, group), group.node);
    }
    requests_flush();
    return events;
}
