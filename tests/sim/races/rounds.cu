#include "rounds.h"

static __device__ bool happens(Event event, int round, int thread)
{
    return round == event.round && thread >= event.first;
}

static __global__ void in_rounds(Plan plan, unsigned *sums)
{
    __shared__ unsigned part[MOST_IN_BLOCK];
    int t = (int)threadIdx.x;
    if (blockIdx.x + 1 < BLOCKS) plan.strays.round = plan.races.round = -1;
    part[t] = t + 1;
    __syncthreads();
    for (int round = 0; round < plan.rounds; round++) {
        if (happens(plan.returns, round, t)) return;
        if (happens(plan.breaks, round, t)) break;
        if (round == plan.votes.round && t < 32) part[t] += __popc(__ballot_sync(~0U, true));
        int count = round == plan.votes.round ? 0 : workers(plan.seed, round, plan.threads);
        if (t < count) part[t] += 3 * part[t + (happens(plan.races, round, t) ? 1 : count)];
        // NOLINTNEXTLINE(bugprone-branch-clone): a barrier is known by its line
        if (happens(plan.strays, round, t))
            __syncthreads();
        else
            __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = part[0];
}

void run_rounds(Plan plan, unsigned *sums)
{
    in_rounds<<<BLOCKS, plan.threads>>>(plan, sums);
}
