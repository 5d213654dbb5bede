/* The chapter's program, and the check that it puts each rung through. */
#include "ch05_overlap_sort/experiments/job.h"
#include "tests/support/test.h"

#include <string.h>

#define RUN "$PROGRAMS/ch05_overlap_sort/run "

static int count_of(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text++) count++;
    return count;
}

START_TEST(every_rung_is_verified_at_awkward_sizes)
{
    static const char *const sizes[] = {"--n 1", "--n 1001 --chunks 7", "--n 5 --chunks 5"};
    Outcome outcome = shell(RUN "%s", sizes[_i]);
    ck_assert_status(outcome, 0);
    ck_assert_int_eq(count_of(outcome.output, ": verified"), 7);
    ck_assert_says(outcome, "1b 1d 1g 2c 2f 2h 3a 3e");
}
END_TEST

START_TEST(options_work_and_bad_ones_are_refused)
{
    Outcome outcome = shell(RUN "ladder --n 500 --svg \"$SCRATCH/s\" --trace \"$SCRATCH/t\" && "
                                "grep -q 'keys first' \"$SCRATCH/s\" && "
                                "grep -q traceEvents \"$SCRATCH/t\" && " RUN "chunks --n 100");
    ck_assert_status(outcome, 0);
    ck_assert_says(outcome, "pairs each");
    outcome = shell(RUN "--n 3 --chunks 4");
    ck_assert_status(outcome, 1);
    ck_assert_says(outcome, "3 pairs cannot be cut into 4 chunks");
}
END_TEST

/* No size is guessed, so this holds for any card and any version of CUDA. */
START_TEST(the_arena_grows_to_fit_and_then_stays)
{
    const size_t counts[] = {1, 33, 5000, 262144, 100, 262144};
    Job job = job_create(262144, 1);
    Arena arena = {0};
    for (int i = 0; i < COUNT(counts); i++) {
        Arena before = arena;
        job.count = counts[i];
        size_t bytes = job.count * sizeof(int);
        ck_assert_cuda(cudaMemcpy(job.device.keys, job.input.keys, bytes, cudaMemcpyDefault));
        ck_assert_cuda(cudaMemcpy(job.device.values, job.input.values, bytes, cudaMemcpyDefault));
        ck_assert_cuda(queue_sort(job.device.keys, job.device.values, job.count, &arena, 0));
        ck_assert_cuda(cudaMemcpy(job.output.keys, job.device.keys, bytes, cudaMemcpyDefault));
        ck_assert_cuda(cudaMemcpy(job.output.values, job.device.values, bytes, cudaMemcpyDefault));
        ck_assert(job_verify(&job, job.output, true, "the sort"));
        if (i > 3) ck_assert(arena.memory == before.memory && arena.bytes == before.bytes);
    }
    ck_assert_cuda(cudaFree(arena.memory));
    job_destroy(&job);
}
END_TEST

START_TEST(the_check_catches_wrong_results)
{
    int keys[] = {7, 3, 7};
    Job job = {.count = 3, .chunks = 3, .input = {keys, NULL}};
    ck_assert(job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -3}}, true, "right"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -3, -1}}, true, "unstable"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -1}}, true, "twice"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-1, -2, -3}}, true, "unmoved"));
    ck_assert(!job_verify(&job, (Pairs){keys, (int[]){-1, -2, -3}}, true, "unsorted"));
    ck_assert(!job_verify(&job, (Pairs){(int[]){3, 7, 7}, (int[]){-2, -1, -3}}, false, "strayed"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_rung_is_verified_at_awkward_sizes, 0, 3);
    tcase_add_test(tests, options_work_and_bad_ones_are_refused);
    tcase_add_test(tests, the_arena_grows_to_fit_and_then_stays);
    tcase_add_test(tests, the_check_catches_wrong_results);
}
