/* The main route. Send any number of batches, then finish. */
#ifndef OVERLAP_SORT_PIPELINE_H
#define OVERLAP_SORT_PIPELINE_H

#include "sorter.h"

/* Whole rows that are sorted together: the joined ranges `from` of job.from, bound for `to` in
 * job.to. */
typedef struct {
    const Range *from;
    size_t range_count;
    Range to;
    size_t row_length;
} Batch;

int osort_send(Sorter *sorter, const Batch *batch);

/* A batch that comes from one range, and goes back to the same. */
int osort_send_rows(Sorter *sorter, Range pairs, size_t row_length);

int osort_finish(Sorter *sorter);

#endif
