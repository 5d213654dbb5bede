#include "cusim/runtime/api/repeat.h"

#include "cusim/runtime/base/hash.h"
#include "cusim/runtime/base/kernel_output.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/streams/footprint.h"
#include "cusim/runtime/streams/snapshot.h"
#include "cusim/runtime/streams/suspect.h"
#include "cusim/runtime/timing/counts.h"

#include <stdlib.h>

enum { MEMOS = 256 };

typedef LIST(Snapshot) Snapshots;

/* What the last launch with some arguments did. */
typedef struct {
    const Op *op; /* NULL if it cannot be repeated */
    Snapshots inputs, outputs;
    char *printed;
    bool has_read_undefined;
    size_t misses; /* launches in a row that had to be run after all */
} Memo;

static struct {
    uint64_t keys[MEMOS];
    Memo memos[MEMOS];
    size_t count;

    /* Of the launch that is being run: */
    Memo *memo;
    Snapshots hashed_inputs;
    bool keeps_copies;
    size_t faults_before, output_before;
} repeats;

static uint64_t key_of(const Launch *launch, const void *code)
{
    const uint64_t parts[] = {(uintptr_t)launch->thread,
                              (uintptr_t)code,
                              hash_bytes(&launch->grid, sizeof launch->grid),
                              hash_bytes(&launch->block, sizeof launch->block),
                              launch->shared_bytes,
                              launch->cooperative,
                              is_contrary(),
                              counts_are_exact(),
                              hash_bytes(launch->parameters, launch->parameter_bytes)};
    return hash_bytes(parts, sizeof parts);
}

static void drop_snapshots(Snapshots *snapshots)
{
    while (snapshots->count > 0) snapshot_drop(&snapshots->items[--snapshots->count]);
}

static void forget(Memo *memo)
{
    drop_snapshots(&memo->inputs);
    drop_snapshots(&memo->outputs);
    free(memo->printed);
    memo->printed = NULL;
    memo->op = NULL;
}

static Memo *memo_for(uint64_t key)
{
    for (size_t i = 0; i < MIN(repeats.count, MEMOS); i++)
        if (repeats.keys[i] == key) return &repeats.memos[i];
    size_t oldest = repeats.count++ % MEMOS;
    repeats.keys[oldest] = key;
    repeats.memos[oldest].misses = 0;
    forget(&repeats.memos[oldest]);
    return &repeats.memos[oldest];
}

static bool has_regions(const Memo *memo)
{
    for (size_t i = 0; i < memo->inputs.count; i++)
        if (!snapshot_has_region(&memo->inputs.items[i])) return false;
    for (size_t i = 0; i < memo->outputs.count; i++)
        if (!snapshot_has_region(&memo->outputs.items[i])) return false;
    return true;
}

static bool can_repeat(Memo *memo, const Op *op)
{
    for (size_t i = 0; i < memo->outputs.count; i++)
        if (!snapshot_can_restore(&memo->outputs.items[i])) return false;
    for (size_t i = 0; i < memo->inputs.count; i++)
        if (!snapshot_is_current(&memo->inputs.items[i])) return false;
    return !memo->has_read_undefined || suspect_repeat_reader(memo->op, op);
}

static void repeat(Memo *memo, Op *op)
{
    CusimOp facts = memo->op->facts;
    facts.name = op->facts.name;
    facts.stream = op->facts.stream;
    facts.pinned_bytes_read = facts.pinned_bytes_written = 0; /* op_issue() counts these */
    op->facts = facts;
    op->counts = memo->op->counts;
    op->has_printed = memo->op->has_printed;
    if (memo->printed) kernel_output_add(text("%s", memo->printed));

    for (size_t i = memo->outputs.count; i-- > 0;) {
        snapshot_restore(&memo->outputs.items[i]);
        footprint_repeat(op, &memo->outputs.items[i].use);
    }
    for (size_t i = memo->inputs.count; i-- > 0;)
        if (!memo->inputs.items[i].use.writes) footprint_repeat(op, &memo->inputs.items[i].use);
    memo->misses = 0;
}

/* Hashes and copies cost time and memory, and are wasted on a kernel whose input changes every
 * time. So they are made only for a launch that has come again, and ever more seldom if in vain. */
static void prepare_for_next_time(Memo *memo)
{
    memo->misses++;
    repeats.keeps_copies = (memo->misses & (memo->misses - 1)) == 0;
    for (size_t i = 0; repeats.keeps_copies && i < memo->inputs.count; i++) {
        APPEND(repeats.hashed_inputs, snapshot_of(&memo->inputs.items[i].use));
        snapshot_take_hash(&repeats.hashed_inputs.items[i]);
    }
    for (Memo *other = repeats.memos; repeats.keeps_copies && other < repeats.memos + MEMOS;
         other++)
        if (!has_regions(other)) forget(other);
}

bool repeat_launch(Op *op, const Launch *launch, const void *code)
{
    Memo *memo = repeats.memo = memo_for(key_of(launch, code));
    repeats.keeps_copies = false;
    if (memo->op && has_regions(memo) && takes_short_cuts()) {
        if (can_repeat(memo, op)) {
            repeat(memo, op);
            return true;
        }
        prepare_for_next_time(memo);
    }
    forget(memo);
    repeats.faults_before = cusim_fault_count();
    repeats.output_before = kernel_output_count();
    return false;
}

/* A launch that touches a few bytes far apart is quicker to run than to compare. */
static bool is_worth_remembering(const Op *op)
{
    size_t span = 0;
    for (const Use *use = op->uses; use; use = use->next) span += use->to - use->from;
    return span <= 65536 + 256 * (current.accesses +
                                  volume_of(op->facts.grid) * volume_of(op->facts.block));
}

/* The footprint calls an atomic only a write, but it reads too. */
static bool is_input(const Use *use)
{
    const Shadow *shadow = &use->region->shadow;
    return !use->writes ||
           (shadow->has_history_in == use->op && (shadow->history->kinds & ALL_ATOMICS));
}

static Snapshot input_snapshot(const Use *use)
{
    Snapshot input = snapshot_of(use);
    for (const Use *other = use->op->uses; other; other = other->next)
        if (other->writes && other->region == use->region)
            input.version--; /* as before the launch */
    for (size_t i = 0; i < repeats.hashed_inputs.count; i++) {
        const Snapshot *before = &repeats.hashed_inputs.items[i];
        if (before->use.region != use->region || before->use.from != use->from ||
            before->use.to != use->to)
            continue;
        input.has_hash = true;
        input.hash = before->hash;
        input.hash_of_defined = before->hash_of_defined;
    }
    return input;
}

void repeat_remember(const Op *op)
{
    Memo *memo = repeats.memo;
    bool watches_clock = current.effort.longest_cycles > 0;
    if (!current.is_unrepeatable && !watches_clock &&
        cusim_fault_count() == repeats.faults_before && is_worth_remembering(op) &&
        kernel_output_since(repeats.output_before, &memo->printed)) {
        memo->op = op;
        memo->has_read_undefined = current.has_read_undefined;
        for (const Use *use = op->uses; use; use = use->next) {
            if (is_input(use)) APPEND(memo->inputs, input_snapshot(use));
            if (!use->writes) continue;
            APPEND(memo->outputs, snapshot_of(use));
            if (repeats.keeps_copies)
                snapshot_take_copy(&memo->outputs.items[memo->outputs.count - 1]);
        }
    }
    drop_snapshots(&repeats.hashed_inputs);
}
