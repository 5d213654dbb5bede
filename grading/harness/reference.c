/* Keys for the learner's sorts, and a stable sort of pairs on the CPU to compare those with. */
#include "grading/harness/stages.h"

#include <limits.h>
#include <stdlib.h>

/* Keys that are far apart show a comparison that subtracts, and neighbours one that goes through
 * float. The two ends of the range show one that negates, or that takes a key for padding. */
int *randomize_keys(int *keys, int n, int kinds)
{
    int *choices = randomize(host_ints(kinds), kinds, INT_MIN, INT_MAX - 1);
    for (int i = 1; i < kinds; i += 2) choices[i] = choices[i - 1] + 1;
    if (kinds >= 4) {
        choices[0] = INT_MIN;
        choices[1] = INT_MAX;
    }
    randomize(keys, n, 0, kinds - 1);
    for (int i = 0; i < n; i++) keys[i] = choices[keys[i]];
    return keys;
}

typedef struct {
    int key, value, position;
} Pair;

static int compare_pairs(const void *left, const void *right)
{
    const Pair *a = left, *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return a->position - b->position;
}

void reference_sort(int *keys, int *values, int n)
{
    Pair *pairs = host_array(n, sizeof *pairs);
    for (int i = 0; i < n; i++) pairs[i] = (Pair){keys[i], values[i], i};
    qsort(pairs, n, sizeof *pairs, compare_pairs);
    for (int i = 0; i < n; i++) {
        keys[i] = pairs[i].key;
        values[i] = pairs[i].value;
    }
    free(pairs);
}

void expect_sorted_pairs(const int *keys, const int *values, const int *want_keys,
                         const int *want_values, int n)
{
    expect_ints("keys", keys, want_keys, n);
    int first = 0;
    while (first < n && values[first] == want_values[first]) first++;
    for (int tie = first + 1; tie < n && keys[tie] == keys[first]; tie++)
        expect_that(
            values[first] != want_values[tie],
            "Wrong result: the pairs at %d and %d have equal keys, and have changed places.\n"
            "sort and sort_by_key do not promise to keep equal keys in order.",
            first, tie);
    expect_ints("values", values, want_values, n);
}
