/* Turns an array of keys into tags, as the library does on the device: for each key a code, an
 * unsigned integer that sorts as the key should, and its index in its row. */
#ifndef CH05_NPY_TAGS_H
#define CH05_NPY_TAGS_H

#include "ch05_overlap_sort/lib/key_code.h"
#include "ch05_overlap_sort/lib/pool.h"

typedef struct {
    KeyFormat format; /* of 1, 2, 4 or 8 bytes */
    bool big_endian;
    bool is_time; /* the lowest integer then means "not a time" (NaT), and sorts last */
} KeyType;

typedef struct {
    uint64_t *codes;
    int64_t *indices;
} HostTags;

void make_codes(Pool *pool, uint64_t *codes, const void *keys, KeyType type, size_t count);
void make_indices(Pool *pool, int64_t *indices, size_t count, size_t row_length);

#endif
