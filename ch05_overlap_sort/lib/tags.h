/* What the kernels work on. Keys and values are never sorted themselves. The kernels sort tags,
 * each a key's code and the index that the key came from, and a gather then fetches keys and values
 * by those indices. So values may have any size, and keys keep every bit.
 *
 * The functions of the three .cu files only queue work on their stream. */
#ifndef OVERLAP_SORT_TAGS_H
#define OVERLAP_SORT_TAGS_H

#include "basics.h"
#include "key_code.h"

#include <cuda_runtime_api.h>

enum { BLOCK = 256 }; /* threads */

typedef struct {
    KeyFormat format;
    void *codes;
    uint32_t *indices;
} Tags;

/* Two arrays, aligned to 16 bytes, of items of `size` bytes. */
typedef struct {
    void *to;
    const void *from;
    size_t size;
} Move;

static inline unsigned blocks_for(size_t items, size_t per_block)
{
    return (unsigned)divide_up(items, per_block);
}

#endif
