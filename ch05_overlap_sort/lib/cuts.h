/* Finds where to cut sorted runs so that exactly the first so many keys lie before the cuts. */
#ifndef OVERLAP_SORT_CUTS_H
#define OVERLAP_SORT_CUTS_H

#include "sorter.h"

/* The range `all` of `keys`: up to MOST_RUNS sorted runs, of which only the last may be short. */
typedef struct {
    const char *keys;
    KeyFormat format;
    Range all;
    size_t run_length, count;
} Runs;

/* Sets cuts[r], an index into the keys, for each run r. The `rank` keys before the cuts are those
 * that a stable merge would put first. */
void osort_find_cuts(const Runs *runs, size_t rank, size_t *cuts);

#endif
