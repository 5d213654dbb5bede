/* Cutting by rank, not at sampled keys, makes every slice the same size however the keys are
 * skewed, even when all are equal. The search is for the code of the last key before the cut. */
#include "cuts.h"

#include <string.h>

static uint64_t code_at(const Runs *runs, size_t i)
{
    uint32_t narrow;
    uint64_t wide;
    if (runs->format.size == sizeof narrow) {
        memcpy(&narrow, runs->keys + i * sizeof narrow, sizeof narrow);
        return key_code(narrow, runs->format);
    }
    memcpy(&wide, runs->keys + i * sizeof wide, sizeof wide);
    return key_code(wide, runs->format);
}

/* The first index from `low` up to `high` whose code is above `code`, or `high`. */
static size_t first_above(const Runs *runs, uint64_t code, size_t low, size_t high)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (code_at(runs, middle) <= code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void osort_find_cuts(const Runs *runs, size_t rank, size_t *cuts)
{
    /* In run r, the keys from cuts[r] up to ends[r] are those with codes from `low` to `high`.
     * Each step halves that span of codes, and `rank` counts only keys that are still in it. */
    size_t ends[MOST_RUNS];
    for (size_t r = 0; r < runs->count; r++) {
        cuts[r] = runs->all.first + r * runs->run_length;
        ends[r] = smaller(cuts[r] + runs->run_length, runs->all.end);
    }
    uint64_t low = 0;
    uint64_t high = runs->format.size == sizeof(uint32_t) ? UINT32_MAX : UINT64_MAX;
    while (low < high && rank > 0) {
        uint64_t middle = low + (high - low) / 2;
        size_t trial[MOST_RUNS];
        size_t passed = 0;
        for (size_t r = 0; r < runs->count; r++) {
            trial[r] = first_above(runs, middle, cuts[r], ends[r]);
            passed += trial[r] - cuts[r];
        }
        if (passed > rank) {
            memcpy(ends, trial, runs->count * sizeof *trial);
            high = middle;
        } else {
            memcpy(cuts, trial, runs->count * sizeof *trial);
            rank -= passed;
            low = middle + 1;
        }
    }
    /* The keys that are left tie. Earlier runs came earlier in the input, so theirs go first. */
    for (size_t r = 0; r < runs->count; r++) {
        size_t taken = smaller(rank, ends[r] - cuts[r]);
        cuts[r] += taken;
        rank -= taken;
    }
}
