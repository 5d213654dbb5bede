/* Key patterns, and the order of keys in C's own comparisons. */
#include "tests/speed/sort/keys.h"

#include "common/lab/data.h"

#include <math.h>
#include <string.h>

#define THREE_WAY(a, b) (((a) > (b)) - ((a) < (b)))

size_t key_size(KeyType type)
{
    return type < OVERLAP_SORT_U64 ? 4 : 8;
}

const char *key_type_name(KeyType type)
{
    static const char *const names[] = {"u32", "i32", "f32", "u64", "i64", "f64"};
    return names[type];
}

const char *pattern_name(Pattern pattern)
{
    static const char *const names[] = {"random",    "sorted", "reversed", "few-valued",
                                        "all equal", "skewed", "extreme"};
    return names[pattern];
}

static uint64_t extreme_bits(KeyType type, uint64_t random)
{
    uint64_t sign = key_size(type) == 4 ? UINT64_C(1) << 31 : UINT64_C(1) << 63;
    uint64_t infinity = key_size(type) == 4 ? 0x7f800000 : UINT64_C(0x7ff0000000000000);
    uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, infinity + 1, sign - 2, sign - 1};
    return (random & sign) | magnitudes[random % 7];
}

uint64_t key_bits(KeyType type, Pattern pattern, size_t i)
{
    uint64_t state = i;
    uint64_t bits = random_next(&state);
    switch (pattern) {
    case SORTED: bits = i; break;
    case REVERSED: bits = (UINT64_C(1) << 30) - i; break;
    case FEW_VALUED: bits %= 5; break;
    case ALL_EQUAL: bits = 42; break;
    case SKEWED: bits = UINT64_MAX / (bits | 1) - 1; break;
    case EXTREME: bits = extreme_bits(type, bits); break;
    default: break;
    }
    return key_size(type) == 4 ? (uint32_t)bits : bits;
}

uint64_t load_key(KeyType type, const void *keys, size_t i)
{
    uint32_t narrow;
    uint64_t wide;
    if (key_size(type) == 4) {
        memcpy(&narrow, (const char *)keys + i * 4, 4);
        return narrow;
    }
    memcpy(&wide, (const char *)keys + i * 8, 8);
    return wide;
}

void store_key(KeyType type, void *keys, size_t i, uint64_t bits)
{
    uint32_t narrow = (uint32_t)bits;
    if (key_size(type) == 4)
        memcpy((char *)keys + i * 4, &narrow, 4);
    else
        memcpy((char *)keys + i * 8, &bits, 8);
}

static double as_number(KeyType type, uint64_t bits)
{
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    return type == OVERLAP_SORT_F32 ? narrow.number : wide.number;
}

int compare_keys(KeyType type, uint64_t a, uint64_t b)
{
    if (type == OVERLAP_SORT_U32 || type == OVERLAP_SORT_U64) return THREE_WAY(a, b);
    if (type == OVERLAP_SORT_I32) return THREE_WAY((int32_t)a, (int32_t)b);
    if (type == OVERLAP_SORT_I64) return THREE_WAY((int64_t)a, (int64_t)b);
    double x = as_number(type, a);
    double y = as_number(type, b);
    if (isnan(x) || isnan(y)) return !!isnan(x) - !!isnan(y);
    return THREE_WAY(x, y);
}
