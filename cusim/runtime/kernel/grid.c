/* Gives the blocks of a launch their turns. See grid.h. */
#include "cusim/runtime/kernel/grid.h"

#include "cusim/runtime/base/card.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"

#include <stdlib.h>
#include <string.h>

/* Kernels know these as constants (include/cusim/kernel.h). */
uint3 blockIdx;
dim3 blockDim, gridDim;
_Alignas(256) char cusim_parameters[CUSIM_PARAMETER_BYTES];

Scheduler scheduler;

typedef enum { DONE, WAITING_FOR_GRID, STILL_POLLING, ABANDONED } Outcome;

static LIST(Block *) resident, spare;

size_t most_resident_blocks(const Launch *launch)
{
    return (size_t)card()->multiProcessorCount *
           blocks_per_sm(dim3_volume(launch->block), launch->shared_bytes);
}

static Block *new_block(size_t number)
{
    Block *block = spare.count > 0 ? spare.items[--spare.count] : zeroed(sizeof *block);
    if (block->capacity < scheduler.block_size) {
        free(block->threads);
        free(block->warps);
        block->capacity = scheduler.block_size;
        block->threads = zeroed(scheduler.block_size * sizeof(Thread));
        block->warps = zeroed((scheduler.block_size + 31) / 32 * sizeof(Warp));
    }
    block->index = index_of(number, gridDim);
    block->started = block->finished = block->polling = block->ready_count = 0;
    block->votes = 0;
    block->saved_shared.count = 0;
    for (unsigned first = 0; first < scheduler.block_size; first += 32) {
        block->warps[first / 32].live = ~0U >> (32 - MIN(32, scheduler.block_size - first));
        block->warps[first / 32].waiting = 0;
    }
    return block;
}

static Outcome run_block(void)
{
    enum { MOST_ROUNDS = 64 }; /* of polling, before another block gets a turn anyway */
    for (int rounds = 0;;) {
        size_t progress = current.progress;
        if (!run_ready_threads()) return ABANDONED;
        if (scheduler.block->finished == scheduler.block_size) return DONE;
        if (release_active_masks()) continue;
        if (scheduler.block->polling > 0) {
            wake_polling_threads();
            if (current.progress == progress || ++rounds == MOST_ROUNDS) return STILL_POLLING;
        } else if (!release_block_barrier()) {
            return WAITING_FOR_GRID;
        }
    }
}

static Outcome give_turn(Block *block, bool is_new, size_t number)
{
    scheduler.block = block;
    blockIdx = block->index;
    if (is_new) {
        race_start_block(&block->order, number);
    } else {
        race_resume_block(&block->order);
        shared_memory_restore(&block->saved_shared);
    }
    trace_begin_turn(block->order.number);
    Outcome outcome = run_block();
    trace_end_turn();
    if (outcome == DONE || outcome == ABANDONED) {
        APPEND(spare, block);
    } else {
        shared_memory_save(&block->saved_shared);
        APPEND(resident, block);
    }
    return outcome;
}

/* Every resident block that has threads ready gets a turn. Returns false if the kernel failed. */
static bool run_round(bool *any_ran)
{
    size_t count = resident.count;
    resident.count = 0;
    for (size_t i = 0; i < count; i++) {
        Block *block = resident.items[i];
        *any_ran |= block->ready_count > 0;
        if (block->ready_count == 0)
            APPEND(resident, block);
        else if (give_turn(block, false, 0) == ABANDONED)
            return false;
    }
    return true;
}

static void describe_launch(const Launch *launch)
{
    static bool registered;
    extern uint3 threadIdx;
    if (!registered) { /* for kernels that take the address of one */
        region_add(cusim_parameters, sizeof cusim_parameters, UNCHECKED, "parameters", NULL);
        const void *indices[] = {&threadIdx, &blockIdx, &blockDim, &gridDim};
        for (int i = 0; i < 4; i++) region_add(indices[i], sizeof(uint3), UNCHECKED, "index", NULL);
        registered = true;
    }
    memcpy(cusim_parameters, launch->parameters, launch->parameter_bytes);
    scheduler.launch = launch;
    current.parameters = launch->parameters;
    current.parameter_bytes = launch->parameter_bytes;
    gridDim = launch->grid;
    blockDim = launch->block;
    scheduler.block_size = dim3_volume(launch->block);
    for (unsigned rank = 0; rank < scheduler.block_size; rank++)
        scheduler.thread_indices[rank] = index_of(rank, blockDim);
    shared_memory_begin(launch->shared_bytes);
    fiber_prefer_first();
}

void grid_run(const Launch *launch)
{
    describe_launch(launch);
    size_t blocks = dim3_volume(launch->grid), room = most_resident_blocks(launch), next = 0;
    resident.count = 0;
    while (next < blocks || resident.count > 0) {
        bool any_ran = false;
        if (!run_round(&any_ran)) return;
        if (next < blocks && resident.count < room) {
            size_t number = is_contrary() ? blocks - 1 - next : next;
            if (give_turn(new_block(number), true, number) == ABANDONED) return;
            next++;
        } else if (!any_ran && resident.count > 0) {
            release_grid_barrier(resident.items, resident.count, blocks);
        }
    }
}

bool cusim_launch_is_cooperative(void)
{
    return scheduler.launch->cooperative;
}
