/* The library sorts rightly: every key type, value size, kind of memory and route. */
#include "ch05_overlap_sort/lib/sorter.h"
#include "common/lab/backend.h"
#include "common/lab/data.h"
#include "tests/ch05/trial.h"
#include "tests/support/test.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

START_TEST(floats_sort_as_in_numpy)
{
    float keys[] = {-NAN, 0.0F, INFINITY, -0.0F, NAN, -INFINITY, 0.0F, -1.5F};
    char letters[] = "abcdefgh";
    struct overlap_sort_arrays arrays = {OVERLAP_SORT_F32, keys, keys, 1, letters, letters};
    struct overlap_sorter *sorter;
    ck_assert_int_eq(overlap_sorter_create(&sorter, NULL), OVERLAP_SORT_OK);
    ck_assert_int_eq(overlap_sort(sorter, &arrays, COUNT(keys)), OVERLAP_SORT_OK);
    overlap_sorter_destroy(sorter);

    ck_assert_str_eq(letters, "fhbdgcae");
    ck_assert(!signbit(keys[2]) && signbit(keys[3]) && keys[3] == 0);
    ck_assert(isnan(keys[6]) && signbit(keys[6]) && isnan(keys[7]) && !signbit(keys[7]));
}
END_TEST

START_TEST(lengths_around_a_tile)
{
    static const size_t lengths[] = {0, 1, 2, 3, 33, 511, 513, 1023, 1024, 1025, 2049, 4100};
    struct overlap_sorter *sorter = new_sorter(0);
    if (_i) sorter->tuning.tiny_bytes = 0; /* or the host would sort most of these */
    for (int i = 0; i < COUNT(lengths); i++) {
        Trial trial = plain_trial(1, lengths[i]);
        assert_sorts(sorter, trial);
        trial.type = OVERLAP_SORT_I64;
        trial.pattern = FEW_VALUED;
        trial.rows = 1 + 2100 / (lengths[i] + 1);
        assert_sorts(sorter, trial);
    }
    overlap_sorter_destroy(sorter);
}
END_TEST

/* For a miniature sorter: tiny by insertion and by radix, small, one batch by merge sort, by
 * Thrust, in parts, batches of short rows, of long rows, and the external sort, as for more than
 * 2^31 pairs. */
static const size_t shapes[][2] = {{1, 30},   {1, 61},  {2, 20},  {1, 200}, {1, 600},
                                   {1, 1201}, {150, 9}, {7, 250}, {1, 2600}};

START_TEST(every_key_type_on_every_route)
{
    struct overlap_sorter *sorter = new_miniature_sorter(0);
    for (int i = 0; i < COUNT(shapes); i++) {
        Trial trial = plain_trial(shapes[i][0], shapes[i][1]);
        trial.type = (KeyType)_i;
        trial.pattern = EXTREME;
        trial.pinned = (i + _i) % 2 ? ALL_PINNED : 0;
        assert_sorts(sorter, trial);
    }
    overlap_sorter_destroy(sorter);
}
END_TEST

START_TEST(an_external_sort_of_any_pattern_stays_within_the_limit)
{
    Trial trial = plain_trial(1, 5000);
    trial.type = OVERLAP_SORT_U32;
    trial.pattern = (Pattern)_i;
    trial.keys_in_place = trial.values_in_place = true;
    size_t limit = trial.row_length * 8 / 8;
    struct overlap_sorter *sorter = new_sorter(limit);
    assert_sorts(sorter, trial);
    ck_assert_uint_le(sorter->workspace_bytes, limit);
    overlap_sorter_destroy(sorter);
}
END_TEST

static Trial random_trial(uint64_t *state, size_t most_pairs)
{
    static const size_t value_sizes[] = {0, 1, 3, 4, 4, 8, 12, 16, 40};
    Trial trial = {.seed = random_below(state, 1000000)};
    trial.type = (KeyType)random_below(state, KEY_TYPES);
    trial.pattern = (Pattern)random_below(state, PATTERNS);
    trial.value_size = value_sizes[random_below(state, COUNT(value_sizes))];
    size_t count = 1 + random_below(state, most_pairs >> random_below(state, 6));
    trial.rows =
        random_below(state, 2) ? 1 : 1 + random_below(state, 1 + (count >> trial.seed % 9));
    trial.row_length = 1 + count / trial.rows;
    trial.pinned = (unsigned)random_below(state, ALL_PINNED + 1);
    trial.keys_in_place = random_below(state, 2);
    trial.values_in_place = random_below(state, 2);
    trial.misalignment = random_below(state, 2) ? 0 : random_below(state, 16);
    return trial;
}

/* One sorter takes job after job, so this also shows that none leaves anything behind. */
START_TEST(random_jobs_in_miniature)
{
    static const size_t limits[] = {0, 100000, 12000};
    uint64_t state = (uint64_t)_i;
    struct overlap_sorter *sorter = new_miniature_sorter(limits[_i]);
    for (int i = 0; i < (backend_is_simulator() ? 30 : 200); i++)
        assert_sorts(sorter, random_trial(&state, 4000));
    overlap_sorter_destroy(sorter);
}
END_TEST

START_TEST(random_jobs_at_full_size)
{
    uint64_t state = 10 + (uint64_t)_i;
    struct overlap_sorter *sorter = new_sorter(_i ? 2 << 20 : 0);
    for (int i = 0; i < (backend_is_simulator() ? 2 : 12); i++)
        assert_sorts(sorter, random_trial(&state, backend_is_simulator() ? 30000 : 3000000));
    overlap_sorter_destroy(sorter);
}
END_TEST

START_TEST(values_larger_than_a_batch)
{
    struct overlap_sorter *sorter = new_miniature_sorter(0);
    Trial trial = plain_trial(1, 2);
    trial.type = OVERLAP_SORT_U32;
    trial.pattern = REVERSED;
    trial.value_size = 100000;
    assert_sorts(sorter, trial);
    trial.rows = 3;
    assert_sorts(sorter, trial);
    overlap_sorter_destroy(sorter);
}
END_TEST

/* Few pairs, but bytes enough for every thread of the pool. */
START_TEST(wide_values_in_ordinary_memory)
{
    struct overlap_sorter *sorter = new_sorter(_i ? 400000 : 0);
    Trial trial = plain_trial(1, 1001);
    trial.value_size = 1024;
    trial.misalignment = 3;
    assert_sorts(sorter, trial);
    overlap_sorter_destroy(sorter);
}
END_TEST

typedef struct {
    struct overlap_sorter *sorter;
    Trial trial;
    int error;
} Worker;

static void *sort_repeatedly(void *argument)
{
    Worker *worker = argument;
    for (int i = 0; i < 5 && !worker->error; i++)
        worker->error = trial_sort(&worker->trial, worker->sorter);
    return NULL;
}

START_TEST(two_sorters_work_from_two_threads)
{
    Worker workers[] = {{new_miniature_sorter(0), plain_trial(1, 3000), 0},
                        {new_miniature_sorter(0), plain_trial(30, 70), 0}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) trial_start(&workers[i].trial);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, sort_repeatedly, &workers[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(workers[i].error, OVERLAP_SORT_OK);
        ck_assert(trial_is_sorted(&workers[i].trial));
        trial_end(&workers[i].trial);
        overlap_sorter_destroy(workers[i].sorter);
    }
}
END_TEST

/* Thrust's need of scratch changes with the toolkit and -arch, and is at its largest, for the size
 * of the data, where Thrust takes over and where a row is first sorted in parts. */
START_TEST(scratch_suffices_where_thrust_takes_over)
{
    struct overlap_sorter *sorter = new_sorter(0);
    Trial trial = plain_trial(1, 0);
    trial.type = _i % 2 ? OVERLAP_SORT_U64 : OVERLAP_SORT_I32;
    trial.rows = _i / 2 == 1 ? 2 : 1;
    size_t bytes = _i / 2 == 2 ? sorter->tuning.split_bytes : sorter->tuning.radix_bytes;
    trial.row_length = bytes / key_size(trial.type) / trial.rows;
    assert_sorts(sorter, trial);
    overlap_sorter_destroy(sorter);
}
END_TEST

static void *sort_and_destroy(void *argument)
{
    Worker *worker = argument;
    worker->error = trial_sort(&worker->trial, worker->sorter);
    overlap_sorter_destroy(worker->sorter);
    int (*get_current)(void **) =
        (int (*)(void **))dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxGetCurrent");
    void *context = worker;
    get_current(&context);
    return context;
}

/* Were it left with one, that would be GPU 0's, wherever the sorter is. */
START_TEST(a_new_thread_is_left_without_a_context)
{
    Worker worker = {new_sorter(0), plain_trial(1, 300000), 0};
    trial_start(&worker.trial);
    pthread_t thread;
    void *context;
    ck_assert_int_eq(pthread_create(&thread, NULL, sort_and_destroy, &worker), 0);
    pthread_join(thread, &context);
    ck_assert_ptr_null(context);
    ck_assert(worker.error == OVERLAP_SORT_OK && trial_is_sorted(&worker.trial));
    trial_end(&worker.trial);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, floats_sort_as_in_numpy);
    tcase_add_loop_test(tests, lengths_around_a_tile, 0, 2);
    tcase_add_loop_test(tests, every_key_type_on_every_route, 0, KEY_TYPES);
    tcase_add_loop_test(tests, an_external_sort_of_any_pattern_stays_within_the_limit, 0, PATTERNS);
    tcase_add_loop_test(tests, random_jobs_in_miniature, 0, 3);
    tcase_add_loop_test(tests, random_jobs_at_full_size, 0, 2);
    tcase_add_test(tests, values_larger_than_a_batch);
    tcase_add_loop_test(tests, wide_values_in_ordinary_memory, 0, 2);
    tcase_add_test(tests, two_sorters_work_from_two_threads);
    if (backend_is_simulator()) {
        skip_test("scratch_suffices_where_thrust_takes_over", "it needs a GPU's Thrust");
        skip_test("a_new_thread_is_left_without_a_context", "it needs NVIDIA's driver");
        return;
    }
    tcase_add_loop_test(tests, scratch_suffices_where_thrust_takes_over, 0, 6);
    tcase_add_test(tests, a_new_thread_is_left_without_a_context);
}
