/* Builds a trial's arrays, and the bytes that they should hold afterwards. */
#include "tests/ch05/trial.h"

#include "ch05_overlap_sort/lib/sorter.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD = 64 };

typedef struct {
    KeyType type;
    uint64_t bits;
    size_t place;
} Entry;

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = compare_keys(a->type, a->bits, b->bits);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

Trial plain_trial(size_t rows, size_t row_length)
{
    return (Trial){OVERLAP_SORT_F32, RANDOM, .value_size = 4, .rows = rows,
                   .row_length = row_length};
}

static char *inside(const Trial *trial, char *block)
{
    return block + GUARD + trial->misalignment;
}

static void predict(Trial *trial, int keys_out, int values_out)
{
    size_t count = trial->rows * trial->row_length;
    size_t size = trial->value_size;
    Entry *entries = host_array(count + 1, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = load_key(trial->type, inside(trial, trial->before[KEYS_IN]), i);
        entries[i] = (Entry){trial->type, bits, i};
    }
    for (size_t row = 0; row < trial->rows; row++)
        qsort(entries + row * trial->row_length, trial->row_length, sizeof *entries,
              compare_entries);
    for (size_t i = 0; i < count; i++) {
        store_key(trial->type, inside(trial, trial->after[keys_out]), i, entries[i].bits);
        memcpy(inside(trial, trial->after[values_out]) + i * size,
               inside(trial, trial->before[VALUES_IN]) + entries[i].place * size, size);
    }
    free(entries);
}

static void make_block(Trial *trial, int array)
{
    size_t count = trial->rows * trial->row_length;
    size_t size = array < VALUES_IN ? key_size(trial->type) : trial->value_size;
    size_t bytes = GUARD + trial->misalignment + count * size + GUARD;
    char *before = host_array(bytes, 1);
    fill_bytes(before, bytes, trial->seed * ARRAYS + (unsigned)array);
    for (size_t i = 0; array == KEYS_IN && i < count; i++)
        store_key(trial->type, inside(trial, before), i,
                  key_bits(trial->type, trial->pattern, trial->seed + i));

    bool pinned = trial->pinned >> array & 1;
    trial->block_bytes[array] = bytes;
    trial->before[array] = before;
    trial->after[array] = memcpy(host_array(bytes, 1), before, bytes);
    trial->blocks[array] = memcpy((pinned ? pinned_array : host_array)(bytes, 1), before, bytes);
}

void trial_start(Trial *trial)
{
    for (int array = 0; array < ARRAYS; array++) make_block(trial, array);
    int keys_out = trial->keys_in_place ? KEYS_IN : KEYS_OUT;
    int values_out = trial->values_in_place ? VALUES_IN : VALUES_OUT;
    predict(trial, keys_out, values_out);
    trial->arrays = (struct overlap_sort_arrays){
        .key_type = trial->type,
        .keys = inside(trial, trial->blocks[KEYS_IN]),
        .sorted_keys = inside(trial, trial->blocks[keys_out]),
        .value_size = trial->value_size,
        .values = trial->value_size ? inside(trial, trial->blocks[VALUES_IN]) : NULL,
        .sorted_values = trial->value_size ? inside(trial, trial->blocks[values_out]) : NULL,
    };
}

int trial_sort(const Trial *trial, struct overlap_sorter *sorter)
{
    if (trial->rows == 1) return overlap_sort(sorter, &trial->arrays, trial->row_length);
    return overlap_sort_rows(sorter, &trial->arrays, trial->rows, trial->row_length);
}

void trial_end(Trial *trial)
{
    for (int array = 0; array < ARRAYS; array++) {
        if (trial->pinned >> array & 1)
            CUDA_CHECK(cudaFreeHost(trial->blocks[array]));
        else
            free(trial->blocks[array]);
        free(trial->before[array]);
        free(trial->after[array]);
    }
}

static bool blocks_hold(const Trial *trial, char *const *wanted)
{
    for (int array = 0; array < ARRAYS; array++)
        if (memcmp(trial->blocks[array], wanted[array], trial->block_bytes[array]) != 0)
            return false;
    return true;
}

bool trial_is_sorted(const Trial *trial)
{
    return blocks_hold(trial, trial->after);
}

bool trial_is_untouched(const Trial *trial)
{
    return blocks_hold(trial, trial->before);
}

void assert_sorts(struct overlap_sorter *sorter, Trial trial)
{
    trial_start(&trial);
    int error = trial_sort(&trial, sorter);
    ck_assert_msg(!error && trial_is_sorted(&trial),
                  "%s: %zu x %zu %s %s keys, %zu-byte values, pinned %u, seed %llu",
                  error ? overlap_sort_error_string(error) : "wrong result", trial.rows,
                  trial.row_length, pattern_name(trial.pattern), key_type_name(trial.type),
                  trial.value_size, trial.pinned, (unsigned long long)trial.seed);
    trial_end(&trial);
}

struct overlap_sorter *new_sorter(size_t device_limit)
{
    struct overlap_sorter *sorter;
    struct overlap_sort_options options = {.device_limit = device_limit, .threads = 3};
    ck_assert_int_eq(overlap_sorter_create(&sorter, &options), OVERLAP_SORT_OK);
    return sorter;
}

struct overlap_sorter *new_miniature_sorter(size_t device_limit)
{
    const Tuning tuning = {
        .small_bytes = 1000,
        .tiny_bytes = 500,
        .radix_bytes = 2000,
        .short_row = 100,
        .split_bytes = 4000,
        .piece_bytes = 2000,
        .align_bytes = 500,
        .batch_bytes = 6000,
        .cached_bytes = 3000,
        .chunk_bytes = 2048,
        .pinning_bytes = 10000,
        .most_pairs = 2500,
        .most_segments = 4,
    };
    struct overlap_sorter *sorter;
    struct overlap_sort_options options = {.device_limit = device_limit, .threads = 3};
    ck_assert_int_eq(osort_create(&sorter, options, tuning), OVERLAP_SORT_OK);
    return sorter;
}
