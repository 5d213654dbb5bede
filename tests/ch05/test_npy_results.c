/* sort_npy's results for every dtype and layout, against qsort on the keys' values as numbers. */
#include "common/errors.h"
#include "common/lab/data.h"
#include "tests/ch05/npy_files.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { VALUE_BYTES = 3 };

typedef struct {
    const char *dtype;
    size_t shape[3], dimensions; /* of the keys; the rest of `shape` is 1 */
    size_t values_per_key;       /* 0 asks for argsort; more than 1 adds an axis */
    bool fortran_order;
    const char *option;
} Case;

typedef struct {
    long double value; /* NAN for NaN and NaT */
    size_t index;
} Entry;

static long double half_value(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    long double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                            : exponent == 0 ? ldexpl(fraction, -24)
                                            : ldexpl(1024 + fraction, exponent - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

static long double value_of(const char *dtype, uint64_t bits, size_t size)
{
    union {
        uint64_t bits;
        float single;
        double twice;
    } key = {bits};
    int64_t with_sign = (int64_t)(bits << (64 - 8 * size)) >> (64 - 8 * size);
    switch (dtype[1]) {
    case 'f': return size == 2 ? half_value(bits) : size == 4 ? key.single : key.twice;
    case 'i': return with_sign;
    case 'm':
    case 'M': return with_sign == INT64_MIN ? NAN : (long double)with_sign;
    default: return bits;
    }
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = !!isnan(a->value) - !!isnan(b->value);
    if (!order) order = (a->value > b->value) - (a->value < b->value);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Any bits at all; or clustered, with ties; or the sign bit alone, which is -0.0 or NaT. */
static uint64_t random_key(uint64_t *state, const char *dtype, size_t size)
{
    uint64_t bits = random_next(state), sign = UINT64_C(1) << (8 * size - 1);
    if (dtype[1] == 'b') return bits & 1;
    uint64_t choices[] = {bits, bits % 100000, bits % 100000, bits % 7, sign, sign - 1 - bits % 3};
    return choices[random_below(state, COUNT(choices))] & (2 * sign - 1);
}

/* Saves items that are given in C order. An axis of `extra` follows the keys' axes. */
static void save_array(const char *name, const Case *test, const char *dtype, size_t size,
                       size_t extra, const char *items, bool fortran_order)
{
    const size_t *n = test->shape;
    size_t count = n[0] * n[1] * n[2] * extra;
    char shape[100] = "(";
    for (size_t i = 0; i < test->dimensions; i++)
        sprintf(strchr(shape, 0), i ? ", %zu" : "%zu", n[i]);
    if (extra > 1) sprintf(strchr(shape, 0), ", %zu", extra);
    sprintf(strchr(shape, 0), test->dimensions == 1 && extra == 1 ? ",)" : ")");

    char *turned = host_array(count, size);
    for (size_t i = 0; fortran_order && i < count; i++) {
        size_t a = i % n[0], b = i / n[0] % n[1], c = i / n[0] / n[1] % n[2],
               d = i / n[0] / n[1] / n[2];
        memcpy(turned + i * size, items + (((a * n[1] + b) * n[2] + c) * extra + d) * size, size);
    }
    save_npy(name, dtype, fortran_order, shape, fortran_order ? turned : items, count * size);
    free(turned);
}

/* Saves an input, and under `wanted` the same items in the entries' order. */
static void save_both(const char *name, const char *wanted, const Case *test, const char *dtype,
                      size_t size, size_t extra, const char *items, const Entry *entries)
{
    size_t count = test->shape[0] * test->shape[1] * test->shape[2], bytes = size * extra;
    char *sorted = host_array(count, bytes);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + i * bytes, items + entries[i].index * bytes, bytes);
    save_array(name, test, dtype, size, extra, items, test->fortran_order);
    save_array(wanted, test, dtype, size, extra, sorted, false);
    free(sorted);
}

static void assert_sorts(Case test)
{
    size_t count = test.shape[0] * test.shape[1] * test.shape[2];
    size_t row_length = test.shape[test.dimensions - 1], size = (size_t)(test.dtype[2] - '0');
    ck_assert(count > 0 && row_length > 0);
    char *keys = host_array(count, size);
    Entry *entries = host_array(count, sizeof *entries);
    uint64_t state = count;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_key(&state, test.dtype, size);
        for (size_t byte = 0; byte < size; byte++)
            keys[i * size + (test.dtype[0] == '>' ? size - 1 - byte : byte)] =
                (char)(bits >> 8 * byte);
        entries[i] = (Entry){value_of(test.dtype, bits, size), i};
    }
    for (size_t first = 0; first < count; first += row_length)
        qsort(entries + first, row_length, sizeof *entries, compare_entries);
    save_both("k", "sorted", &test, test.dtype, size, 1, keys, entries);

    size_t per_key = test.values_per_key;
    int64_t *values = host_array(count, sizeof *values + per_key * VALUE_BYTES);
    for (size_t i = 0; i < count; i++) values[i] = (int64_t)(i % row_length);
    fill_bytes(values, count * per_key * VALUE_BYTES, 1);
    save_both("v", "moved", &test, per_key ? "|S3" : "<i8", per_key ? VALUE_BYTES : sizeof *values,
              per_key ? per_key : 1, (char *)values, entries);

    char command[200];
    snprintf(command, sizeof command, "\"$S\" --keys k %s --out-keys a --out-values b %s",
             per_key ? "--values v" : "", test.option);
    assert_succeeds(command);
    assert_succeeds("cmp a sorted && cmp b moved");
    free(values);
    free(entries);
    free(keys);
}

static const char *const dtypes[] = {"|b1", "|i1", "|u1", "<i2", ">i2",     "<u2",    "<f2",
                                     ">f2", "<i4", "<u4", ">u4", "<f4",     ">f4",    "<i8",
                                     ">i8", "<u8", "<f8", ">f8", "<M8[ns]", ">M8[D]", "<m8[s]"};

START_TEST(every_dtype)
{
    assert_sorts((Case){dtypes[_i], {5001, 1, 1}, 1, (size_t)_i % 2, false, ""});
    assert_sorts((Case){dtypes[_i], {2, 301, 1}, 2, (size_t)(_i + 1) % 2, false, "--check"});
}
END_TEST

static const Case layouts[] = {
    {"<f4", {45, 37, 1}, 2, 0, true, ""},
    {">i2", {35, 3, 33}, 3, 1, true, "--check"},
    {"<f8", {1001, 1, 1}, 1, 5, false, ""},
    {"<f8", {1001, 1, 1}, 1, 5, true, "--check"},
    {"|u1", {3, 4, 5}, 3, 2, true, ""},
    /* Rows long enough for the host to deal them into buckets, again and again, or to count. */
    {"<i8", {150001, 1, 1}, 1, 0, false, ""},
    {"<f4", {3, 70001, 1}, 2, 0, false, ""},
    {"<f2", {70001, 1, 1}, 1, 1, false, ""},
};

START_TEST(every_layout)
{
    assert_sorts(layouts[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_dtype, 0, COUNT(dtypes));
    tcase_add_loop_test(tests, every_layout, 0, COUNT(layouts));
}
