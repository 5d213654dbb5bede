/* Cutting by rank, not at sampled keys, makes every slice the same size however the keys are
 * skewed, even when all are equal. The search is for the code of the last key before the cut. */
#include "cuts.h"

#include <string.h>

/* The first index from `low` up to `high` whose code is above `code`, or `high`. */
static size_t first_above(const Segments *segments, uint64_t code, size_t low, size_t high)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (code_at(segments->keys, middle, segments->format) <= code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void osort_find_cuts(const Segments *segments, size_t rank, size_t *cuts)
{
    /* In segment s, the keys from cuts[s] up to ends[s] are those with codes from `low` to `high`.
     * Each step halves that span of codes, and `rank` counts only keys that are still in it. */
    size_t ends[MOST_SEGMENTS];
    for (size_t s = 0; s < segments->count; s++) {
        cuts[s] = segments->all.first + s * segments->length;
        ends[s] = smaller(cuts[s] + segments->length, segments->all.end);
    }
    uint64_t low = 0;
    uint64_t high = segments->format.size == sizeof(uint32_t) ? UINT32_MAX : UINT64_MAX;
    while (low < high && rank > 0) {
        uint64_t middle = low + (high - low) / 2;
        size_t trial[MOST_SEGMENTS];
        size_t passed = 0;
        for (size_t s = 0; s < segments->count; s++) {
            trial[s] = first_above(segments, middle, cuts[s], ends[s]);
            passed += trial[s] - cuts[s];
        }
        if (passed > rank) {
            memcpy(ends, trial, segments->count * sizeof *trial);
            high = middle;
        } else {
            memcpy(cuts, trial, segments->count * sizeof *trial);
            rank -= passed;
            low = middle + 1;
        }
    }
    /* The keys that are left tie. Earlier segments came earlier in the input, so theirs go first.
     */
    for (size_t s = 0; s < segments->count; s++) {
        size_t taken = smaller(rank, ends[s] - cuts[s]);
        cuts[s] += taken;
        rank -= taken;
    }
}
