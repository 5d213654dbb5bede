/* Finds the order of a batch's keys: by merge sort when there are few keys or the rows are short,
 * and otherwise by Thrust's radix sort. */
#include "sorter.h"

static int merge_sort(Sorter *sorter, const void *keys, size_t count, size_t row_length)
{
    /* Each pass writes to the other set of tags. Start so that the last writes to sorter->tags. */
    Tags sets[2] = {sorter->tags, sorter->spare_tags};
    int now = 0;
    for (size_t run = TILE; run < row_length; run *= 2) now = 1 - now;

    TRY(osort_sort_tiles(sets[now], keys, count, row_length, sorter->work));
    for (size_t run = TILE; run < row_length; run *= 2) {
        TRY(osort_merge(sets[1 - now], sets[now], count, row_length, run, sorter->work));
        now = 1 - now;
    }
    return OVERLAP_SORT_OK;
}

int osort_order(Sorter *sorter, const void *keys, size_t count, size_t row_length)
{
    if (count * sorter->job.format.size < sorter->tuning.radix_bytes ||
        row_length <= sorter->tuning.short_row)
        return merge_sort(sorter, keys, count, row_length);

    TRY(osort_radix_sort(sorter->tags, keys, (Range){0, count}, sorter->scratch, sorter->work));
    if (row_length == count) return OVERLAP_SORT_OK;
    return osort_regroup(sorter->tags, count, row_length, sorter->scratch, sorter->work);
}
