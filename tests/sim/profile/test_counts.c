/* Exact counts, on random patterns, against plain ways of working them out. */
#include "tests/sim/profile/kernels.h"
#include "tests/support/test.h"

#include <cusim.h>
#include <stdlib.h>

static void add_warp(const int *at, int lanes, CusimRequests *want)
{
    bool words[TABLE_WORDS] = {0}, sectors[TABLE_WORDS / 8] = {0};
    size_t in_bank[32] = {0}, deepest = 0, distinct = 0;
    for (int lane = 0; lane < lanes; lane++) {
        int word = at[lane];
        if (word < 0) continue;
        want->active_lanes++;
        want->sectors += !sectors[word / 8];
        distinct += !words[word];
        in_bank[word % 32] += !words[word];
        if (in_bank[word % 32] > deepest) deepest = in_bank[word % 32];
        words[word] = sectors[word / 8] = true;
    }
    want->requests += distinct > 0;
    want->fewest_sectors += (distinct + 7) / 8;
    want->wavefronts += deepest;
}

START_TEST(sectors_and_wavefronts_of_random_requests)
{
    cusim_count_exactly(true);
    srand(1);
    for (int trial = 0; trial < 200; trial++) {
        int at[1024], threads = 1 + rand() % 1024, range = 1 + rand() % TABLE_WORDS;
        int step = 1 << rand() % 6, idle = rand() % 40;
        for (int i = 0; i < threads; i++)
            at[i] = rand() % 40 < idle ? -1 : rand() % range / step * step;
        CusimRequests want = {0};
        for (int first = 0; first < threads; first += 32)
            add_warp(&at[first], threads - first < 32 ? threads - first : 32, &want);

        CusimCounts got = look_up(at, threads);
        CusimRequests global = got.of[CUSIM_GLOBAL_LOAD], shared = got.of[CUSIM_SHARED_LOAD];
        size_t for_positions = (threads + 7) / 8;
        ck_assert(got.exact);
        ck_assert_uint_eq(global.requests, want.requests + (threads + 31) / 32);
        ck_assert_uint_eq(global.sectors, want.sectors + for_positions);
        ck_assert_uint_eq(global.fewest_sectors, want.fewest_sectors + for_positions);
        ck_assert_uint_eq(shared.wavefronts, want.wavefronts);
        ck_assert_uint_eq(shared.fewest_wavefronts, want.requests);
        ck_assert_uint_eq(shared.active_lanes, want.active_lanes);
        ck_assert_uint_eq(got.shared_bytes, TABLE_WORDS * sizeof(float));
    }
}
END_TEST

static unsigned lanes_with(unsigned plans[32][ROUNDS], int round, unsigned bits)
{
    unsigned lanes = 0;
    for (int lane = 0; lane < 32; lane++) lanes |= (unsigned)!!(plans[lane][round] & bits) << lane;
    return lanes;
}

/* The kernel's loops again, run for the whole warp at once with a mask of its active lanes. */
static size_t requests_in_lockstep(unsigned plans[32][ROUNDS])
{
    size_t requests = 0;
    unsigned looping = ~0U, returned = 0;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned active = looping & ~lanes_with(plans, round, SKIPS_ROUND);
        requests += (active & lanes_with(plans, round, CALLS_HELPER)) != 0;
        for (unsigned turn = 0; turn < TURNS; turn++) {
            unsigned turning = active & ~lanes_with(plans, round, SKIPS_TURN << turn);
            for (int lane = 0; lane < 32; lane++)
                if (turn > (plans[lane][round] & TURN_COUNT)) turning &= ~(1U << lane);
            requests += turning != 0;
        }
        requests += active != 0;
        returned |= active & lanes_with(plans, round, RETURNS);
        looping &= ~(active & lanes_with(plans, round, RETURNS | BREAKS));
    }
    return requests + (returned != ~0U);
}

START_TEST(lanes_that_part_join_again_as_in_lockstep)
{
    cusim_count_exactly(true);
    srand(2);
    for (int trial = 0; trial < 2000; trial++) {
        unsigned plans[32][ROUNDS] = {{0}}, kinds = 1 + rand() % (trial % 2 ? 32 : 4),
                 allowed = rand();
        for (unsigned lane = 0; lane < 32; lane++)
            for (int round = 0; round < ROUNDS; round++)
                plans[lane][round] = lane < kinds ? rand() & allowed : plans[lane - kinds][round];
        /* A part of a loop is known to be inside it only if some lane goes round again from there.
         */
        plans[31][0] = CALLS_HELPER | TURN_COUNT;
        ck_assert_uint_eq(wander(plans).of[CUSIM_GLOBAL_ATOMIC].requests,
                          requests_in_lockstep(plans));
    }
}
END_TEST

START_TEST(lanes_join_again_after_recursion)
{
    cusim_count_exactly(true);
    CusimRequests stores = recurse().of[CUSIM_GLOBAL_STORE];
    ck_assert_uint_eq(stores.requests, 1);
    ck_assert_uint_eq(stores.active_lanes, 32);
}
END_TEST

START_TEST(other_operations_have_no_counts)
{
    size_t mark = cusim_mark("here");
    ck_assert_uint_eq(cusim_counts(mark).of[CUSIM_GLOBAL_LOAD].requests, 0);
    ck_assert_uint_eq(cusim_counts(mark + 100).of[CUSIM_GLOBAL_LOAD].requests, 0);
    ck_assert(!cusim_print_worst_line(stdout, mark, CUSIM_GLOBAL_LOAD));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sectors_and_wavefronts_of_random_requests);
    tcase_add_test(tests, lanes_that_part_join_again_as_in_lockstep);
    tcase_add_test(tests, lanes_join_again_after_recursion);
    tcase_add_test(tests, other_operations_have_no_counts);
}
