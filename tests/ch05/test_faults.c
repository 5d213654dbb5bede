/* What only the simulator can arrange or see: failing allocations, a small card, and overlap. */
#include "ch05_overlap_sort/lib/sorter.h"
#include "tests/ch05/trial.h"
#include "tests/support/test.h"

#include <cusim.h>

START_TEST(each_request_of_a_new_sorter_may_fail)
{
    size_t alive = cusim_live_resources();
    size_t nth = 1;
    for (;; nth++) {
        struct overlap_sorter *sorter;
        cusim_fail_request(nth);
        int error = overlap_sorter_create(&sorter, NULL);
        if (!cusim_fail_request(0)) {
            ck_assert_int_eq(error, OVERLAP_SORT_OK);
            overlap_sorter_destroy(sorter);
            break;
        }
        ck_assert_int_eq(error, cudaErrorMemoryAllocation);
        ck_assert_ptr_null(sorter);
        ck_assert_cuda(cudaGetLastError());
        ck_assert_uint_eq(cusim_live_resources(), alive);
    }
    ck_assert_uint_gt(nth, 3);
    ck_assert_uint_eq(cusim_live_resources(), alive);
}
END_TEST

static const size_t shapes[][2] = {{1, 1}, {1, 600}, {1, 1500}, {100, 20}, {1, 3000}};

/* A sort whose allocation fails tries again with less, so it may well succeed. */
START_TEST(each_request_of_a_sort_may_fail)
{
    bool failed = true;
    size_t nth = 0;
    while (failed) {
        struct overlap_sorter *sorter = new_miniature_sorter(0);
        Trial trial = plain_trial(shapes[_i][0], shapes[_i][1]);
        trial.keys_in_place = trial.values_in_place = true;
        trial_start(&trial);
        sorter->has_sorted = _i % 2 == 0; /* a sorter that is reused allocates more */
        cusim_fail_request(++nth);
        int error = trial_sort(&trial, sorter);
        failed = cusim_fail_request(0);
        ck_assert_cuda(cudaGetLastError());
        if (error) {
            ck_assert_int_eq(error, cudaErrorMemoryAllocation);
            ck_assert(failed && trial_is_untouched(&trial));
            ck_assert_int_eq(trial_sort(&trial, sorter), OVERLAP_SORT_OK);
        }
        ck_assert(trial_is_sorted(&trial));
        trial_end(&trial);
        overlap_sorter_destroy(sorter);
        ck_assert_uint_eq(cusim_live_resources(), 0);
    }
    ck_assert_uint_gt(nth, 1);
}
END_TEST

START_TEST(a_full_card_is_a_clean_error_and_a_small_one_is_enough)
{
    struct overlap_sorter *sorter = new_sorter(0);
    Trial trial = plain_trial(1, 5000);
    trial_start(&trial);
    cusim_set_device_memory(512);
    ck_assert_int_eq(trial_sort(&trial, sorter), cudaErrorMemoryAllocation);
    ck_assert(trial_is_untouched(&trial));

    cusim_set_device_memory(trial.row_length * 4);
    ck_assert_int_eq(trial_sort(&trial, sorter), OVERLAP_SORT_OK);
    ck_assert(trial_is_sorted(&trial));
    trial_end(&trial);
    overlap_sorter_destroy(sorter);
}
END_TEST

static bool some_overlap(size_t first_op, CusimOpKind a, CusimOpKind b)
{
    for (size_t i = first_op; i < cusim_op_count(); i++)
        for (size_t j = first_op; cusim_op(i).kind == a && j < cusim_op_count(); j++)
            if (cusim_op(j).kind == b && cusim_may_overlap(i, j)) return true;
    return false;
}

START_TEST(a_warm_sorter_allocates_nothing_and_overlaps_its_work)
{
    struct overlap_sorter *sorter = new_miniature_sorter(0);
    Trial trial = _i ? plain_trial(12, 200) : plain_trial(1, 2000);
    trial.pinned = ALL_PINNED;
    trial_start(&trial);
    ck_assert_int_eq(trial_sort(&trial, sorter), OVERLAP_SORT_OK);

    size_t allocations = cusim_allocation_count();
    size_t first_op = cusim_op_count();
    ck_assert_int_eq(trial_sort(&trial, sorter), OVERLAP_SORT_OK);
    ck_assert_uint_eq(cusim_allocation_count(), allocations);
    ck_assert(some_overlap(first_op, CUSIM_THRUST, CUSIM_UPLOAD));
    ck_assert(some_overlap(first_op, CUSIM_UPLOAD, CUSIM_DOWNLOAD));
    trial_end(&trial);
    overlap_sorter_destroy(sorter);
}
END_TEST

START_TEST(one_modest_sort_starts_no_thread_and_pins_nothing)
{
    struct overlap_sorter *sorter = new_sorter(0);
    assert_sorts(sorter, plain_trial(1, 9000));
    ck_assert(sorter->pool.threads == 0 && !sorter->transfers.staging.memory);
    assert_sorts(sorter, plain_trial(1, 9000));
    ck_assert(sorter->pool.threads == 3 && sorter->transfers.staging.memory);
    overlap_sorter_destroy(sorter);
}
END_TEST

START_TEST(ordinary_memory_crosses_the_link_both_ways_at_once)
{
    struct overlap_sorter *sorter = new_miniature_sorter(0);
    size_t first_op = cusim_op_count();
    assert_sorts(sorter, plain_trial(1, 2000));
    ck_assert(some_overlap(first_op, CUSIM_UPLOAD, CUSIM_DOWNLOAD));
    overlap_sorter_destroy(sorter);
}
END_TEST

/* Where the host may not touch managed memory, the device's operations must read and write it all.
 */
START_TEST(managed_memory_may_be_off_limits)
{
    size_t rows = shapes[_i][0], count = rows * shapes[_i][1];
    struct overlap_sorter *sorter = new_miniature_sorter(_i == 4 ? 12000 : 0);
    sorter->managed_kind = OFF_LIMITS;
    sorter->has_sorted = true;
    int *keys;
    ck_assert_cuda(cudaMallocManaged((void **)&keys, count * sizeof *keys, cudaMemAttachGlobal));
    for (size_t i = 0; i < count; i++) keys[i] = -(int)i;
    struct overlap_sort_arrays arrays = {
        .key_type = OVERLAP_SORT_I32, .keys = keys, .sorted_keys = keys};
    ck_assert_int_eq(overlap_sort_rows(sorter, &arrays, rows, count / rows), OVERLAP_SORT_OK);

    ck_assert_int_eq(keys[0], 1 - (int)(count / rows));
    for (size_t i = 0; i < count; i += 97) {
        size_t reads = 0, writes = 0;
        for (size_t op = 0; op < cusim_op_count(); op++) {
            reads += cusim_op_reads(op, &keys[i], sizeof *keys);
            writes += cusim_op_writes(op, &keys[i], sizeof *keys);
        }
        ck_assert(reads == 1 && writes == 1);
    }
    ck_assert_cuda(cudaFree(keys));
    overlap_sorter_destroy(sorter);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_request_of_a_new_sorter_may_fail);
    tcase_add_loop_test(tests, each_request_of_a_sort_may_fail, 0, COUNT(shapes));
    tcase_add_test(tests, a_full_card_is_a_clean_error_and_a_small_one_is_enough);
    tcase_add_loop_test(tests, a_warm_sorter_allocates_nothing_and_overlaps_its_work, 0, 2);
    tcase_add_test(tests, one_modest_sort_starts_no_thread_and_pins_nothing);
    tcase_add_test(tests, ordinary_memory_crosses_the_link_both_ways_at_once);
    tcase_add_loop_test(tests, managed_memory_may_be_off_limits, 0, COUNT(shapes));
}
