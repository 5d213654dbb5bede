/* A rung's copies and sorts as one graph, which the host can queue with one call. */
#ifndef CH05_GRAPH_H
#define CH05_GRAPH_H

#include "job.h"

/* Makes job->graph from `sort`, which must start in the job's first stream and never wait. Free it
 * with cudaGraphExecDestroy(). */
void graph_capture(Job *job, void (*sort)(const Job *job));

/* Does what `sort` did. */
void graph_launch(const Job *job);

#endif
