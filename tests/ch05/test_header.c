/* The .npy header parser. The sizes wanted here are NumPy's dtype.itemsize. */
#include "ch05_overlap_sort/npy/header.h"
#include "common/lab/data.h"
#include "tests/ch05/fuzz_header.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define HEADER(dtype, shape) "{'descr': " dtype ", 'fortran_order': False, 'shape': " shape ", }"

static const struct {
    const char *dictionary;
    size_t item_size, count;
} good[] = {
    {HEADER("'<f4'", "(3, 1000)") "   \n", 4, 3000},
    {HEADER("'|b1'", "(0,)"), 1, 0},
    {HEADER("'>c16'", "()"), 16, 1},
    {HEADER("'<U7'", "(5L, 2L)"), 28, 10},
    {HEADER("'<M8[ns]'", "(2,)"), 8, 2},
    {HEADER("[('x', '<f4', (2, 3)), ('', '|V3'), (('title', 'y'), [('z', '<i2')])]", "(1,)"), 29,
     1},
    {HEADER("[(\"it's]\", '|S5'), ('a\\'\"\\\\', '|u1')]", "(4,)"), 6, 4},
    {"{\"shape\":(6,),\r\n \"fortran_order\":True,\"descr\":\"<u8\"}", 8, 6},
};

static const struct {
    const char *dictionary, *error;
} bad[] = {
    {HEADER("'|O'", "(1,)"), "Python objects"},
    {HEADER("[('a', '<i4'), ('b', '|O')]", "(1,)"), "Python objects"},
    {HEADER("'<q4'", "(1,)"), "unsupported dtype"},
    {HEADER("''", "(1,)"), "unsupported dtype"},
    {HEADER("'<f4x'", "(1,)"), "unsupported dtype"},
    {HEADER("[]", "(1,)"), "no bytes"},
    {HEADER("'<f4'", "(-1,)"), "malformed"},
    {HEADER("'<f4'", "(1 2)"), "malformed"},
    {HEADER("'<f4'", "(18446744073709551617,)"), "impossibly large"},
    {HEADER("'<f4'", "(4294967296, 4294967296)"), "impossibly large"},
    {HEADER("'|V4294967296'", "(4294967296,)"), "impossibly large"},
    {HEADER("'<f4'", "(1,)") "x", "after the dictionary"},
    {"{'descr': '<f4', 'shape': (1,)}", "lacks"},
    {"{'colour': 1}", "unknown entry"},
    {"{'descr': '<f4", "malformed"},
};

static NpyHeader header;

static const char *parse(const char *dictionary)
{
    size_t size;
    char *bytes = wrap_dictionary(dictionary, strlen(dictionary), &size);
    const char *error = npy_parse_header(bytes, size, &header);
    free(bytes);
    return error ? error : "";
}

START_TEST(good_headers)
{
    for (int i = 0; i < COUNT(good); i++) {
        ck_assert_msg(!*parse(good[i].dictionary), "refused %s", good[i].dictionary);
        ck_assert_uint_eq(header.item_size, good[i].item_size);
        ck_assert_uint_eq(header.count, good[i].count);
    }
}
END_TEST

START_TEST(bad_headers)
{
    for (int i = 0; i < COUNT(bad); i++) {
        const char *error = parse(bad[i].dictionary);
        ck_assert_msg(strstr(error, bad[i].error), "%s gave \"%s\"", bad[i].dictionary, error);
    }
}
END_TEST

START_TEST(endless_nesting_and_dimensions)
{
    static const char *const shapes[][2] = {{"{'descr': ", "[('a',"}, {"{'shape': (", "1,"}};
    char dictionary[8000];
    char *end = stpcpy(dictionary, shapes[_i][0]);
    for (int i = 0; i < 1000; i++) end = stpcpy(end, shapes[_i][1]);
    ck_assert_ptr_nonnull(strstr(parse(dictionary), "impossibly large"));
}
END_TEST

START_TEST(every_version_is_read_and_every_truncation_refused)
{
    static char bytes[NPY_MOST_HEADER];
    ck_assert_str_eq(parse(good[0].dictionary), "");
    header.version = _i;
    size_t length = npy_format_header(&header, bytes);
    for (size_t size = 0; size < length; size++)
        ck_assert_ptr_nonnull(strstr(npy_parse_header(bytes, size, &header), "truncated"));
    ck_assert_ptr_null(npy_parse_header(bytes, length, &header));
    ck_assert_uint_eq(header.count, good[0].count);
}
END_TEST

START_TEST(seeded_mutations)
{
    uint64_t state = 1;
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
        char text[256];
        size_t length = (size_t)(stpcpy(text, good[round % COUNT(good)].dictionary) - text);
        for (int edit = 0; edit <= round % 3; edit++) {
            char letter = text[random_below(&state, length)];
            text[random_below(&state, length)] = letter;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)text, length);
        accepted += !*parse(text);
    }
    ck_assert_int_gt(accepted, 100); /* or the round trip was hardly tried */
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, good_headers);
    tcase_add_test(tests, bad_headers);
    tcase_add_loop_test(tests, endless_nesting_and_dimensions, 0, 2);
    tcase_add_loop_test(tests, every_version_is_read_and_every_truncation_refused, 1, 4);
    tcase_add_test(tests, seeded_mutations);
}
