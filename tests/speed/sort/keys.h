/* Keys of any type, to sort and to check a sort with. None of this uses the library's key codes. */
#ifndef CH05_BENCH_KEYS_H
#define CH05_BENCH_KEYS_H

#include "ch05_overlap_sort/lib/overlap_sort.h"

#include <stdint.h>

typedef enum overlap_sort_key_type KeyType;
enum { KEY_TYPES = OVERLAP_SORT_F64 + 1 };

typedef enum {
    RANDOM,
    SORTED,
    REVERSED,
    FEW_VALUED,
    ALL_EQUAL,
    SKEWED,  /* half are 0, and each doubling above that is rarer */
    EXTREME, /* the ends of the type's range; for floats also both zeros, and NaNs of both signs */
    PATTERNS
} Pattern;

size_t key_size(KeyType type);
const char *key_type_name(KeyType type);
const char *pattern_name(Pattern pattern);

/* The bits of key number `i`. They depend on nothing else, so a check needs no copy of the input.
 */
uint64_t key_bits(KeyType type, Pattern pattern, size_t i);

uint64_t load_key(KeyType type, const void *keys, size_t i);
void store_key(KeyType type, void *keys, size_t i, uint64_t bits);

/* Below, at or above 0, as for qsort. */
int compare_keys(KeyType type, uint64_t a, uint64_t b);

#endif
