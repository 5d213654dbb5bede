/* Finds where to cut sorted segments so that exactly the first so many keys lie before the cuts. */
#ifndef OVERLAP_SORT_CUTS_H
#define OVERLAP_SORT_CUTS_H

#include "sorter.h"

/* The range `all` of `keys`: up to MOST_SEGMENTS sorted segments, of which only the last may be
 * short. */
typedef struct {
    const char *keys;
    KeyFormat format;
    Range all;
    size_t length, count; /* of a segment; of segments */
} Segments;

/* Sets cuts[s], an index into the keys, for each segment s. The `rank` keys before the cuts are
 * those that a stable merge would put first. */
void osort_find_cuts(const Segments *segments, size_t rank, size_t *cuts);

#endif
