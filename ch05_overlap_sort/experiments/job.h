/* The pairs that the ladder sorts, and everything that a rung may use. All of it is allocated
 * before any clock starts, so the rungs differ only in how they order their work. */
#ifndef CH05_JOB_H
#define CH05_JOB_H

#include "../kernels.h"

enum { STREAMS = 3 };

typedef struct {
    int *keys, *values;
} Pairs;

typedef struct {
    size_t count, chunks;
    Pairs input, output;                   /* pinned */
    Pairs ordinary_input, ordinary_output; /* from malloc */
    Pairs device;
    int *indices, *gathered; /* on the device, `count` of each */
    Arena *arena;            /* grown for a sort of all the pairs */
    cudaStream_t streams[STREAMS];
    cudaEvent_t event;
    cudaGraphExec_t graph; /* see graph.h */
} Job;

typedef struct {
    size_t first, count;
} Chunk;

Job job_create(size_t count, size_t chunks);
void job_destroy(Job *job);

/* Chunks differ in size by one pair at most. */
Chunk chunk_of(const Job *job, size_t number);

/* Overwrites the outputs and the device's buffers, so that no rung can pass on another's work. */
void job_spoil(const Job *job);

/* Checks that `output` is the stable sort of the whole input, or of each chunk on its own. */
bool job_verify(const Job *job, Pairs output, bool whole, const char *who);

#endif
