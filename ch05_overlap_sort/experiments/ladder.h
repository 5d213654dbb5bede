/* Runs rungs: each is verified, timed, set beside its floor, and drawn. */
#ifndef CH05_LADDER_H
#define CH05_LADDER_H

#include "job.h"

typedef struct {
    const char *title;
    void (*sort)(const Job *job); /* may return before the GPU has finished */
    bool whole;                   /* one sorted array; otherwise each chunk is sorted on its own */
    bool ordinary;                /* its result is in job->ordinary_output */
    int baseline; /* the number, in the list, of the rung that it is compared with */
} Rung;

/* Either path may be NULL. */
void ladder_climb(const Job *job, const Rung *rungs, size_t count, const char *trace_path,
                  const char *svg_path);

/* Times one rung with more and more chunks, as it is and as a graph. */
void ladder_sweep_chunks(Job job, const Rung *rung);

#endif
