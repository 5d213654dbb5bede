#include "program.h"

#include <cooperative_groups.h>

/* It has no hooks, so the checks do not know that all threads share the log. */
static __device__ __attribute__((noinline, no_sanitize("thread"))) void note(Execution *execution,
                                                                             int step)
{
    execution->steps[execution->count++] = step;
}

static __device__ unsigned lanes_of(unsigned actors)
{
    unsigned lanes = 0;
    for (int actor = 0; actor < ACTORS; actor++)
        lanes |= (actors >> actor & 1) << RANK_OF(actor) % 32;
    return lanes;
}

/* The result must be dropped where it is made, or the compiler would keep it. */
#define ATOMIC(name, value)                                                                        \
    (step.uses_result                                                                              \
         ? (step.block_scope ? name##_block(cell, value) : name(cell, value))                      \
         : (step.block_scope ? (void)name##_block(cell, value) : (void)name(cell, value), 0))

/* `unique` is a value that no other step stores: equal stores do not race. */
static __device__ int take(const Step &step, int *cell, int unique)
{
    switch (step.action) {
    case READ: return *cell;
    case READ_BYTE: return *(unsigned char *)cell;
    case WRITE: *cell = unique; break;
    case VOLATILE_READ: return *(volatile int *)cell;
    case VOLATILE_WRITE: *(volatile int *)cell = unique; break;
    case ATOMIC_ADD: return ATOMIC(atomicAdd, 1);
    case ATOMIC_ADD_ZERO: return ATOMIC(atomicAdd, 0);
    case ATOMIC_XOR: return ATOMIC(atomicXor, 1);
    case FENCE: step.block_scope ? __threadfence_block() : __threadfence(); break;
    case SHUFFLE: return __shfl_sync(lanes_of(step.actors), 0, threadIdx.x % 32);
    case SYNC_WARP: __syncwarp(lanes_of(step.actors)); break;
    case SYNC_BLOCK: __syncthreads(); break;
    default: cooperative_groups::this_grid().sync();
    }
    return 0;
}

static __global__ void interpret(Program program, int *global, int *sums, Execution *execution)
{
    __shared__ int shared[CELLS - GLOBAL_CELLS];
    int actor = 0, sum = 0;
    while (actor < ACTORS && RANK_OF(actor) != (int)threadIdx.x) actor++;
    if (actor == ACTORS) return;
    if (actor < CELLS - GLOBAL_CELLS) shared[actor] = 0;
    __syncthreads();

    for (int i = 0; i < program.count; i++) {
        const Step &step = program.steps[i];
        if (step.action != SYNC_GRID &&
            (step.block != (int)blockIdx.x || !(step.actors >> actor & 1)))
            continue;
        if (step.action == RETURN) return;
        sum += take(
            step, step.cell < GLOBAL_CELLS ? &global[step.cell] : &shared[step.cell - GLOBAL_CELLS],
            (i + 1) << 8);
        note(execution, i);
    }
    __syncthreads();
    sums[blockIdx.x * ACTORS + actor] = sum;
}

static __managed__ int cells[GLOBAL_CELLS], results[BLOCKS * ACTORS];
static __managed__ Execution finished;

void execute(const Program *program, Execution *execution)
{
    /* The log is hidden from the checks, so no launch may look like a repeat of an earlier one. */
    static int launches;
    for (int &cell : cells) cell = -256 * ++launches;
    finished.count = 0;

    void *pointers[] = {cells, results, &finished};
    void *arguments[] = {(void *)program, &pointers[0], &pointers[1], &pointers[2]};
    cudaLaunchCooperativeKernel((void *)interpret, BLOCKS, BLOCK_THREADS, arguments, 0, 0);
    cudaDeviceSynchronize();
    *execution = finished;
}
