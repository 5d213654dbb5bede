#include "patterns.h"

static __global__ void walk(Pattern pattern, float *first, float *second)
{
    int thread = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    float sum = 0;
    for (int round = 0; round < pattern.rounds; round++) {
        int at[WALKS];
        for (int i = 0; i < WALKS; i++)
            at[i] = index_in(pattern.walks[i], pattern.row, thread, round);
        if (at[0] >= 0) sum += first[at[0]];
        if (at[1] >= 0)
            (pattern.walks[1].writes_second ? second : first)[at[1]] = (float)thread + sum / 2;
        if (at[2] >= 0) sum += first[at[2]];
        if (at[3] >= 0)
            (pattern.walks[3].writes_second ? second : first)[at[3]] = (float)thread + sum / 2;
    }
}

void walk_pattern(Pattern pattern, float *first, float *second)
{
    walk<<<pattern.blocks, pattern.threads>>>(pattern, first, second);
}
