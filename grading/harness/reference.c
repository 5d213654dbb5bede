/* A stable sort of pairs on the CPU, to compare the learner's sorts with. */
#include "grading/harness/stages.h"

#include <stdlib.h>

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
