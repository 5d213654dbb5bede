/* The short cuts for barriers and shared arrays (running ahead, and tiles), against an oracle that
 * takes all threads through one round at a time. */
#include "rounds.h"
#include "tests/support/test.h"

#include <cusim.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    unsigned part[MOST_IN_BLOCK];
    int running, at_end; /* threads leave from the top, so those that run are the first ones */
    size_t barriers, skipped_barriers, accesses;
    bool races, diverges;
} Truth;

static int below(int limit)
{
    return (int)(random() % limit);
}

static Event random_event(const Plan *plan, int one_in)
{
    return (Event){below(one_in) ? -1 : below(plan->rounds), 1 + below(plan->threads)};
}

static Plan random_plan(void)
{
    Plan plan = {.threads = 2 + below(MOST_IN_BLOCK - 1),
                 .rounds = 1 + below(below(2) ? 8 : 80),
                 .seed = (unsigned)random()};
    plan.returns = random_event(&plan, 2);
    plan.breaks = random_event(&plan, 2);
    plan.votes = random_event(&plan, 2);
    plan.strays = random_event(&plan, 4);
    plan.races = random_event(&plan, 2);
    plan.races.first = 0;
    return plan;
}

static void follow_round(Truth *truth, const Plan *plan, int round)
{
    if (round == plan->returns.round) truth->running = MIN(truth->running, plan->returns.first);
    if (round == plan->breaks.round && plan->breaks.first < truth->running) {
        truth->at_end = truth->running - plan->breaks.first;
        truth->running = plan->breaks.first;
    }
    bool votes = round == plan->votes.round;
    int count = votes ? 32 : workers(plan->seed, round, plan->threads);
    int working = MIN(count, truth->running);
    for (int t = 0; t < working; t++)
        truth->part[t] += votes ? (unsigned)working : 3 * truth->part[t + count];
    truth->accesses += (size_t)working * (votes ? 2 : 3);
    truth->races |= round == plan->races.round && !votes && working > 1;
    truth->diverges |= round == plan->strays.round && plan->strays.first < truth->running;
    truth->barriers += truth->running;
    truth->skipped_barriers += truth->at_end;
}

static Truth follow(const Plan *plan)
{
    Truth truth = {
        .running = plan->threads, .barriers = plan->threads, .accesses = plan->threads + 1};
    for (int t = 0; t < plan->threads; t++) truth.part[t] = t + 1;
    for (int round = 0; round < plan->rounds; round++) follow_round(&truth, plan, round);
    return truth;
}

/* A fault spoils the card for the rest of the process. */
static bool finds_fault(const Plan *plan, unsigned *sums)
{
    if (fork() == 0) {
        run_rounds(*plan, sums);
        _Exit(cusim_fault_count() > 0);
    }
    int status;
    wait(&status);
    return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

static void compare(const Plan *plan, const Truth *truth, unsigned *sums)
{
    size_t op = cusim_op_count();
    run_rounds(*plan, sums);
    ck_assert_cuda(cudaDeviceSynchronize());
    ck_assert_uint_eq(cusim_fault_count(), 0);
    ck_assert_uint_eq(cusim_op(op).barriers, BLOCKS * truth->barriers);
    ck_assert_uint_eq(cusim_op(op).skipped_barriers, BLOCKS * truth->skipped_barriers);
    ck_assert_uint_eq(cusim_op(op).shared_accesses, BLOCKS * truth->accesses);
    ck_assert_uint_eq(cusim_op(op).most_thread_waits, 1 + plan->rounds + (plan->votes.round >= 0));
    int wrong = 0;
    for (int block = 0; block + 1 < BLOCKS; block++) wrong += sums[block] != truth->part[0];
    ck_assert_int_eq(wrong, 0);
}

START_TEST(rounds_agree_with_the_oracle)
{
    const char *asked = getenv("RACE_PROGRAMS"); /* for a longer search */
    int programs = asked ? (int)strtol(asked, NULL, 10) : 200, races = 0, divergences = 0;
    setenv("CUSIM_KEEP_GOING", "1", true);
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    srandom(1);
    unsigned *sums;
    ck_assert_cuda(cudaMallocManaged((void **)&sums, BLOCKS * sizeof *sums, cudaMemAttachGlobal));
    while (programs-- > 0) {
        Plan plan = random_plan();
        Truth truth = follow(&plan);
        races += truth.races;
        divergences += truth.diverges;
        if (truth.races || truth.diverges)
            ck_assert(finds_fault(&plan, sums));
        else
            compare(&plan, &truth, sums);
    }
    ck_assert_int_gt(races, 5);
    ck_assert_int_gt(divergences, 5);
    ck_assert_cuda(cudaFree(sums));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, rounds_agree_with_the_oracle);
}
