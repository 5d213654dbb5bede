/* What the library refuses, and the unusual memory that it must not refuse. */
#include "ch05_overlap_sort/lib/sorter.h"
#include "common/lab/buffers.h"
#include "tests/ch05/trial.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

enum { PAIRS = 1500, PAGE = 4096 };

static struct overlap_sorter *sorter;
static Trial trial;

static void start(void)
{
    sorter = new_miniature_sorter(0);
    trial = plain_trial(1, PAIRS);
    trial_start(&trial);
}

/* After any refusal, the sorter must still work. */
static void finish(void)
{
    ck_assert_int_eq(trial_sort(&trial, sorter), OVERLAP_SORT_OK);
    ck_assert(trial_is_sorted(&trial));
    trial_end(&trial);
    overlap_sorter_destroy(sorter);
}

static void assert_refused(int error, int wanted)
{
    ck_assert_int_eq(error, wanted);
    ck_assert_str_ne(overlap_sort_error_string(error), overlap_sort_error_string(-1000));
    ck_assert(trial_is_untouched(&trial));
}

/* Tries the trial's arrays with one field changed. */
#define ASSERT_REFUSED_WITH(field, value, wanted)                                                  \
    do {                                                                                           \
        struct overlap_sort_arrays arrays = trial.arrays;                                          \
        arrays.field = (value);                                                                    \
        assert_refused(overlap_sort(sorter, &arrays, PAIRS), wanted);                              \
    } while (0)

START_TEST(bad_arguments)
{
    start();
    assert_refused(overlap_sorter_create(NULL, NULL), OVERLAP_SORT_NULL_ARGUMENT);
    assert_refused(overlap_sort(NULL, &trial.arrays, PAIRS), OVERLAP_SORT_NULL_ARGUMENT);
    assert_refused(overlap_sort(sorter, NULL, PAIRS), OVERLAP_SORT_NULL_ARGUMENT);
    ASSERT_REFUSED_WITH(keys, NULL, OVERLAP_SORT_NULL_ARGUMENT);
    ASSERT_REFUSED_WITH(sorted_values, NULL, OVERLAP_SORT_NULL_ARGUMENT);
    ASSERT_REFUSED_WITH(key_type, (KeyType)KEY_TYPES, OVERLAP_SORT_BAD_KEY_TYPE);
    ASSERT_REFUSED_WITH(value_size, 0, OVERLAP_SORT_NO_VALUE_SIZE);
    ASSERT_REFUSED_WITH(value_size, SIZE_MAX - 3, OVERLAP_SORT_TOO_LARGE);
    assert_refused(overlap_sort(sorter, &trial.arrays, SIZE_MAX), OVERLAP_SORT_TOO_LARGE);
    assert_refused(overlap_sort_rows(sorter, &trial.arrays, (size_t)1 << 32, (size_t)1 << 32),
                   OVERLAP_SORT_TOO_LARGE);
    finish();
}
END_TEST

START_TEST(arrays_that_overlap)
{
    start();
    char *keys = (char *)trial.arrays.keys;
    ASSERT_REFUSED_WITH(sorted_keys, keys + 4, OVERLAP_SORT_ARRAYS_OVERLAP);
    ASSERT_REFUSED_WITH(sorted_values, keys + (size_t)4 * PAIRS - 1, OVERLAP_SORT_ARRAYS_OVERLAP);
    ASSERT_REFUSED_WITH(sorted_values, trial.arrays.sorted_keys, OVERLAP_SORT_ARRAYS_OVERLAP);
    ASSERT_REFUSED_WITH(values, trial.arrays.sorted_keys, OVERLAP_SORT_ARRAYS_OVERLAP);

    struct overlap_sort_arrays same_inputs = trial.arrays; /* only read, so they may */
    same_inputs.values = keys;
    ck_assert_int_eq(overlap_sort(sorter, &same_inputs, PAIRS), OVERLAP_SORT_OK);
    ck_assert_mem_eq(same_inputs.sorted_keys, same_inputs.sorted_values, (size_t)4 * PAIRS);
    finish();
}
END_TEST

START_TEST(device_memory_and_a_hopeless_limit)
{
    start();
    void *device = device_array(PAIRS, 4);
    ASSERT_REFUSED_WITH(keys, device, OVERLAP_SORT_DEVICE_POINTER);
    ASSERT_REFUSED_WITH(sorted_values, device, OVERLAP_SORT_DEVICE_POINTER);
    ck_assert_cuda(cudaFree(device));

    struct overlap_sorter *starved = new_sorter(100);
    assert_refused(trial_sort(&trial, starved), OVERLAP_SORT_LIMIT_TOO_SMALL);
    overlap_sorter_destroy(starved);
    finish();
}
END_TEST

START_TEST(nothing_to_sort_needs_no_arrays)
{
    start();
    struct overlap_sort_arrays none = {.key_type = OVERLAP_SORT_I64, .value_size = 8};
    ck_assert_int_eq(overlap_sort_rows(sorter, &none, 0, 5), OVERLAP_SORT_OK);
    ck_assert_int_eq(overlap_sort_rows(sorter, &none, SIZE_MAX, 0), OVERLAP_SORT_OK);
    finish();
}
END_TEST

/* Sorts the trial's keys in place in `memory`. */
static void assert_sorts_in(void *memory)
{
    struct overlap_sort_arrays arrays = trial.arrays;
    arrays.keys = arrays.sorted_keys = memcpy(memory, arrays.keys, (size_t)4 * PAIRS);
    ck_assert_int_eq(overlap_sort(sorter, &arrays, PAIRS), OVERLAP_SORT_OK);
    memcpy(trial.arrays.sorted_keys, memory, (size_t)4 * PAIRS);
    ck_assert(trial_is_sorted(&trial));
}

/* The keys lie across three pages, and each low bit of the loop's index pins one of them. The
 * next bit leaves the copies to the driver, as in a modest first sort. */
START_TEST(memory_pinned_in_pieces)
{
    start();
    if (_i & 8) sorter->tuning.pinning_bytes = SIZE_MAX;
    char *pages = aligned_alloc(PAGE, (size_t)3 * PAGE);
    for (size_t i = 0; i < 3; i++)
        if (_i >> i & 1) ck_assert_cuda(cudaHostRegister(pages + i * PAGE, PAGE, 0));
    assert_sorts_in(pages + PAGE - 1000);
    for (size_t i = 0; i < 3; i++)
        if (_i >> i & 1) ck_assert_cuda(cudaHostUnregister(pages + i * PAGE));
    free(pages);
    finish();
}
END_TEST

START_TEST(managed_memory)
{
    start();
    sorter->managed_kind = _i ? OFF_LIMITS : sorter->managed_kind;
    void *managed;
    ck_assert_cuda(cudaMallocManaged(&managed, (size_t)4 * PAIRS, cudaMemAttachGlobal));
    assert_sorts_in(managed);
    ck_assert_cuda(cudaFree(managed));
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bad_arguments);
    tcase_add_test(tests, arrays_that_overlap);
    tcase_add_test(tests, device_memory_and_a_hopeless_limit);
    tcase_add_test(tests, nothing_to_sort_needs_no_arrays);
    tcase_add_loop_test(tests, memory_pinned_in_pieces, 1, 16);
    tcase_add_loop_test(tests, managed_memory, 0, 2);
}
