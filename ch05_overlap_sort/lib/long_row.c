/* Sorts the keys of one long row while they arrive. No download can start before the sort ends, so
 * whatever sorting is left when the last key lands is time in which the downward link idles.
 *
 *     upload    | part 1 | part 2 | part 3 | part 4 | values ...
 *     work               |sort|   |sort|m| |sort|m| |sort|m|m|m|m|
 *     download                                             | keys ...
 *
 * Each part is sorted, and merged (m) with those before it, while the next one uploads. The last
 * merge is left to the pipeline, which does it a piece at a time, just ahead of the download. */
#include "sorter.h"

enum { FEWEST_PARTS = 3, MOST_PARTS = 8, PAIRS_FOR_ANOTHER_PART = 1 << 24 };

/* More parts leave less to do at the end, but each brings a merge and a dozen launches. */
static size_t count_parts(size_t count)
{
    size_t parts = FEWEST_PARTS;
    for (; count >= PAIRS_FOR_ANOTHER_PART && parts < MOST_PARTS; count /= 2) parts++;
    return parts;
}

int osort_upload_long_row(Sorter *sorter, const Buffer *buffer, size_t count, size_t *last_part)
{
    size_t size = sorter->job.format.size;
    size_t parts = count_parts(count);
    /* The last part is an eighth longer, which gives the largest merge before it time to finish. */
    size_t part_length = count * 8 / (parts * 8 + 1);
    /* The merges need the spare tags. The sorted keys' buffer is still empty, and large enough. */
    Scratch scratch = {buffer->sorted, count * size};

    for (size_t i = 0; i < parts; i++) {
        bool last = i == parts - 1;
        Range part = {i * part_length, last ? count : (i + 1) * part_length};
        TRY(osort_upload(sorter, KEYS, buffer->unsorted + part.first * size, &part, 1));
        TRY(osort_radix_sort(sorter->tags, buffer->unsorted, part, scratch, sorter->work));
        if (i == 0 || last) continue;

        Tags merged = sorter->spare_tags;
        TRY(osort_merge_two(merged, sorter->tags, part, scratch, sorter->work));
        sorter->spare_tags = sorter->tags;
        sorter->tags = merged;
    }
    *last_part = (parts - 1) * part_length;
    return OVERLAP_SORT_OK;
}
