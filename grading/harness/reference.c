/* A stable sort of pairs on the CPU, to compare the learner's sorts with. */
#include "grading/harness/exercise.h"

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
