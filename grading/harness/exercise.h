/* What an exercise's check.c is written with. It defines check_answer(), which main.c runs as a
 * Check test at each of several awkward sizes:
 *
 *     make the inputs, and work out the right result
 *     start_call();  the learner's function;  end_call();
 *     expect_ints(...) for the result, and the rules on how it was reached
 *
 * Whatever these functions hand out is released when the test ends. The headers beside this one add
 * floats, other sizes, stages and more rules: docs/writing-exercises.md lists them. */
#ifndef GRADING_HARNESS_EXERCISE_H
#define GRADING_HARNESS_EXERCISE_H

#include "common/errors.h"
#include "common/lab/timeline.h"

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void check_answer(int n);

/* Inputs and outputs (buffers.c). A new buffer holds a pattern that marks it as never written. */
int random_int(int low, int high); /* high is included */
int *randomize(int *host, int n, int low, int high);
int *host_ints(int n);
int *pinned_ints(int n);
int *device_ints(int n);
int *uninitialized_device_ints(int n); /* for a result that the learner must clear */
int *to_device(const int *host, int n);
int *to_host(const int *device, int n); /* waits for the whole device first */
cudaStream_t new_stream(void);          /* non-blocking */
int random_chunk(int n);                /* cuts n into 7 to 10 parts, the last one short */

/* The call, and its result (call.c, results.c). end_call() does not wait for the GPU. */
void start_call(void);
void end_call(void);
void host_work(void); /* stands for other work that the CPU has to do */
void expect_int(const char *what, long long got, long long want);
void expect_ints(const char *what, const int *got, const int *want, int n);
void expect_ints_2d(const char *what, const int *got, const int *want, int width, int height);

/* Keys for a sort: about `kinds` different ones, from the whole range of int (reference.c). */
int *randomize_keys(int *keys, int n, int kinds);

/* Sorts by key, keeping ties in order: the reference for every sort. */
void reference_sort(int *keys, int *values, int n);

/* As expect_ints() for both arrays, but it tells a sort that is only unstable from a wrong one. */
void expect_sorted_pairs(const int *keys, const int *values, const int *want_keys,
                         const int *want_values, int n);

/* Rules on how the result was reached (sim/). They apply at the largest size, where fixed
 * costs do not matter, and on the simulator alone: a GPU keeps no record of these things. */
typedef enum {
    LAUNCHES,
    THREADS_LAUNCHED,
    BYTES_READ_BY_KERNELS,
    BYTES_READ_ON_DEVICE, /* by kernels or by Thrust */
    BUSIEST_THREAD,       /* the most accesses to global and shared memory by one thread */
    GLOBAL_ATOMICS,
    ATOMICS,
    SHARED_ACCESSES,
    UPLOADS,
    DOWNLOADS,
    BYTES_UPLOADED,
    BYTES_DOWNLOADED,
    PAGEABLE_COPIES,
    HOST_ACCESSES,
    HOST_BYTES_COPIED,  /* by memcpy and its kin */
    BYTES_OVER_LINK_UP, /* by uploads, and by kernels that read pinned memory */
    BYTES_OVER_LINK_DOWN,
    COPIES_ON_DEVICE,
    LARGEST_TRANSFER, /* in bytes */
    LARGEST_LAUNCH,   /* in threads */
    BLOCKS_LAUNCHED,
    WORKING_THREADS,      /* that touch global or shared memory */
    MOST_WAITS_BY_THREAD, /* barriers, shuffles and votes */
    SKIPPED_BARRIERS, /* by threads that went round them to the kernel's end, and did not return */
    THRUST_ALGORITHMS,
    THRUST_OWN_ALLOCATIONS, /* of scratch memory, for want of an allocator */
    LAUNCHES_OUTSIDE_GRAPHS,
    GRAPH_LAUNCHES,
    GRAPH_INSTANCES, /* that were launched */
    HOST_LOADS,
} Measure;

void expect_at_most(Measure measure, long long limit, const char *why);
void expect_at_least(Measure measure, long long limit, const char *why);

/* The n elements were read on the GPU, not on the host: by many threads of the learner's own
 * kernels, or, in the second form, by those or by Thrust. */
void expect_kernel_work(int n);
void expect_device_work(int n);

/* By now the host has waited for all of the call's kernels and copies, or for none of them. */
void expect_finished(const char *why);
void expect_not_waited_for(const char *why);

/* The keys were not given to sort_by_key, which keeps ties in order only by luck. */
void expect_stable_sorts(const int *keys, int n);

/* Nothing was fetched element by element. This applies at every size: at the largest, an answer
 * that does so would run out of time first. */
void expect_few_downloads(void);

/* If this returns true, the next request for device memory will fail, and `why` has been printed
 * for a program that crashes of it. The second call ends that, and says whether it happened. */
bool fail_next_allocation(const char *why);
bool allocation_failed(void);

/* The operations of one kind that use a buffer, or all of that kind if `buffer` is NULL. */
typedef struct {
    const char *name; /* for messages */
    SpanKind kind;
    const int *buffer;
    int n;
} Work;

/* The program's order lets about half of each, or more, run beside some of the other. `aim` is a
 * sketch of a good timeline. A failure waits for the GPU, so ask expect_finished() first. */
void expect_overlap(Work a, Work b, const char *aim);

/* Both the uploads from this host array and the downloads to it overlap the kernels. */
void expect_pipeline(const int *host, int n);

#include "grading/harness/counts.h" /* rules on coalescing and bank conflicts */

#endif
