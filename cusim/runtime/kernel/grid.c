/* Gives the blocks of a launch their turns. See grid.h. */
#include "cusim/runtime/kernel/grid.h"

#include "cusim/runtime/api/card.h"
#include "cusim/runtime/checks/access.h"

#include <stdlib.h>
#include <string.h>

/* Kernels know these as constants (include/cusim/kernel.h). */
uint3 blockIdx;
dim3 blockDim, gridDim;
_Alignas(256) char cusim_parameters[CUSIM_PARAMETER_BYTES];

const Launch *launch_now;
unsigned block_size;
uint3 thread_indices[MOST_THREADS];
Block *block_now;

typedef enum { DONE, WAITING_FOR_GRID, STILL_POLLING, ABANDONED } Outcome;

static LIST(Block *) resident, spare;

size_t most_resident_blocks(const Launch *launch)
{
    return (size_t)card()->multiProcessorCount *
           blocks_per_sm(dim3_volume(launch->block), launch->shared_bytes);
}

static uint3 index_of(size_t rank, dim3 size)
{
    if (rank < size.x) return (uint3){rank, 0, 0};
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a launch with a size of 0 never runs */
    return (uint3){rank % size.x, rank / size.x % size.y, rank / size.x / size.y};
}

static const char *index_text(size_t rank, dim3 size)
{
    uint3 index = index_of(rank, size);
    if (size.z > 1) return text("(%u,%u,%u)", index.x, index.y, index.z);
    return size.y > 1 ? text("(%u,%u)", index.x, index.y) : text("%u", index.x);
}

const char *grid_describe_thread(size_t block, unsigned rank)
{
    return text("thread %s of block %s", index_text(rank, blockDim), index_text(block, gridDim));
}

static Block *new_block(size_t number)
{
    Block *block = spare.count > 0 ? spare.items[--spare.count] : zeroed(sizeof *block);
    if (block->capacity < block_size) {
        free(block->threads);
        free(block->warps);
        block->capacity = block_size;
        block->threads = zeroed(block_size * sizeof(Thread));
        block->warps = zeroed((block_size + 31) / 32 * sizeof(Warp));
    }
    block->index = index_of(number, gridDim);
    block->started = block->finished = block->polling = block->ready_count = 0;
    block->votes = 0;
    block->saved_shared.count = 0;
    for (unsigned first = 0; first < block_size; first += 32) {
        block->warps[first / 32].live = ~0U >> (32 - MIN(32, block_size - first));
        block->warps[first / 32].waiting = 0;
    }
    return block;
}

static Outcome run_block(void)
{
    enum { MOST_ROUNDS = 64 }; /* of polling, before another block gets a turn anyway */
    for (int rounds = 0;;) {
        size_t progress = device.progress;
        if (!run_ready_threads()) return ABANDONED;
        if (block_now->finished == block_size) return DONE;
        if (release_active_masks()) continue;
        if (block_now->polling > 0) {
            wake_polling_threads();
            if (device.progress == progress || ++rounds == MOST_ROUNDS) return STILL_POLLING;
        } else if (!release_block_barrier()) {
            return WAITING_FOR_GRID;
        }
    }
}

static Outcome give_turn(Block *block, bool is_new, size_t number)
{
    block_now = block;
    blockIdx = block->index;
    if (is_new) {
        race_start_block(&block->order, number);
    } else {
        race_resume_block(&block->order);
        shared_memory_restore(block);
    }
    Outcome outcome = run_block();
    if (outcome == DONE || outcome == ABANDONED) {
        APPEND(spare, block);
    } else {
        shared_memory_save(block);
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
    launch_now = launch;
    gridDim = launch->grid;
    blockDim = launch->block;
    block_size = dim3_volume(launch->block);
    for (unsigned rank = 0; rank < block_size; rank++)
        thread_indices[rank] = index_of(rank, blockDim);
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
            if (give_turn(new_block(next), true, next) == ABANDONED) return;
            next++;
        } else if (!any_ran && resident.count > 0) {
            release_grid_barrier(resident.items, resident.count, blocks);
        }
    }
}

bool cusim_launch_is_cooperative(void)
{
    return launch_now->cooperative;
}
