/* Turns any key into a code: an unsigned integer of the same size that sorts as the key should.
 * The rest of the library compares codes only, so six key types cost two versions of each kernel.
 */
#ifndef OVERLAP_SORT_KEY_CODE_H
#define OVERLAP_SORT_KEY_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

typedef struct {
    size_t size;       /* in bytes */
    uint64_t sign;     /* the sign bit; 0 for unsigned keys */
    uint64_t infinity; /* the bits of +inf; 0 for integers */
} KeyFormat;

static inline HOST_AND_DEVICE uint64_t key_code(uint64_t bits, KeyFormat format)
{
    if (format.infinity == 0) return bits ^ format.sign;

    /* A float is a sign and a magnitude. Count up or down from the middle of the codes, where the
     * two zeros meet. Any magnitude beyond infinity's is a NaN. */
    uint64_t middle = format.sign;
    uint64_t magnitude = bits & ~format.sign;
    if (magnitude > format.infinity) return middle + format.infinity + 1;
    return bits & format.sign ? middle - magnitude : middle + magnitude;
}

/* The code of key `i` in a host array of 4-byte or 8-byte keys, at any alignment. */
static inline uint64_t code_at(const char *keys, size_t i, KeyFormat format)
{
    uint32_t narrow;
    uint64_t wide;
    if (format.size == sizeof narrow) {
        memcpy(&narrow, keys + i * sizeof narrow, sizeof narrow);
        return key_code(narrow, format);
    }
    memcpy(&wide, keys + i * sizeof wide, sizeof wide);
    return key_code(wide, format);
}

/* The way back. There is none from the two codes that several floats share: zero's and NaN's. */
static inline HOST_AND_DEVICE bool key_from_code(uint64_t code, KeyFormat format, uint64_t *bits)
{
    uint64_t middle = format.sign;
    *bits = code ^ format.sign;
    if (format.infinity == 0) return true;
    if (code < middle) *bits = format.sign | (middle - code);
    return code != middle && code <= middle + format.infinity;
}

#endif
