/* Rules on waiting and overlap. They ask what order the program imposes, and never look at a time.
 */
#include "grading/harness/internal.h"
#include "grading/harness/methods.h"

#include <cusim.h>
#include <cusim/profile.h>

static SpanKind kind_of(size_t op)
{
    switch (cusim_op(op).kind) {
    case CUSIM_KERNEL:
    case CUSIM_THRUST: return SPAN_KERNEL;
    case CUSIM_UPLOAD: return SPAN_UPLOAD;
    case CUSIM_DOWNLOAD: return SPAN_DOWNLOAD;
    case CUSIM_MARK: return SPAN_HOST;
    default: return 0;
    }
}

static void expect_running(bool running, const char *why)
{
    size_t now = cusim_mark("check");
    for (size_t i = first_op; i < end_op; i++)
        if (kind_of(i) & (SPAN_KERNEL | SPAN_COPIES) && cusim_may_overlap(i, now) != running)
            expect_that(false, "%s\nThe host has %swaited for %s.", why, running ? "" : "not ",
                        cusim_op(i).name);
}

void expect_finished(const char *why)
{
    expect_running(false, why);
}

void expect_not_waited_for(const char *why)
{
    expect_running(true, why);
}

static bool is_part_of(size_t op, Work work)
{
    size_t bytes = work.n * sizeof(int);
    return kind_of(op) == work.kind && (!work.buffer || cusim_op_reads(op, work.buffer, bytes) ||
                                        cusim_op_writes(op, work.buffer, bytes));
}

static bool may_run_beside(size_t op, Work work)
{
    for (size_t other = first_op; other < end_op; other++)
        if (other != op && is_part_of(other, work) && cusim_may_overlap(op, other)) return true;
    return false;
}

/* Weighed by bytes, so that a token copy or an empty kernel on another stream earns nothing. */
static int percent_beside(Work a, Work b)
{
    size_t total = 0, beside = 0;
    for (size_t op = first_op; op < end_op; op++) {
        if (!is_part_of(op, a)) continue;
        size_t weight = 1 + cusim_op(op).bytes_written;
        total += weight;
        if (may_run_beside(op, b)) beside += weight;
    }
    return total > 0 ? (int)(100 * beside / total) : 0;
}

/* The first operation of `work` that can run beside none of `other`, or end_op. */
static size_t first_alone(Work work, Work other)
{
    size_t op = first_op;
    while (op < end_op && (!is_part_of(op, work) || may_run_beside(op, other))) op++;
    return op;
}

static void explain_host_work(Work gpu, Work host)
{
    size_t op = first_alone(gpu, host), mark = first_op;
    while (mark < end_op && !is_part_of(mark, host)) mark++;
    if (op == end_op || mark == end_op) return;
    if (op > mark)
        printf("fix: %s is issued only after %s. Queue it first.\n", gpu.name, host.name);
    else
        printf("fix: the host has waited for %s before %s. Look for a copy that blocks, or a\n"
               "synchronise that comes too early.\n",
               gpu.name, host.name);
}

static void explain_two_kernels(Work a, Work b)
{
    size_t one = first_alone(a, b), other = first_alone(b, a);
    if (one == end_op || other == end_op) return;
    unsigned stream = cusim_op(one).stream, other_stream = cusim_op(other).stream;
    if (one == other)
        puts("fix: one launch does both pieces of work. Give each a launch of its own.");
    else if (stream == other_stream)
        puts("fix: both are in one stream, so the second waits for the first.");
    else if (stream == 0 || other_stream == 0)
        puts("fix: one is in the default stream, which waits for ordinary streams, and they for "
             "it.");
    else
        puts("fix: a wait comes between the two, on the host or for an event. Put it after both.");
}

static void expect_share(Work a, Work b, int percent, const char *aim)
{
    if (!at_largest_size) return;
    int a_share = percent_beside(a, b), b_share = percent_beside(b, a);
    if (a_share >= percent && b_share >= percent) return;
    if (!stage_is_open()) return;

    draw_timeline(a.kind == b.kind ? ROW_PER_STREAM : ROW_PER_ENGINE);
    printf("A sketch of the one to aim for:\n%s", aim);
    if (b.kind == SPAN_HOST)
        explain_host_work(a, b);
    else if (a.kind == SPAN_KERNEL && b.kind == SPAN_KERNEL)
        explain_two_kernels(a, b);
    else
        cusim_explain_overlap_between(first_op, end_op);
    expect_that(false,
                "The results so far are right, but there is too little overlap.\n"
                "Your program's order lets %d%% of %s run beside %s,\n"
                "and %d%% of %s beside %s. Both must reach %d%%.",
                a_share, a.name, b.name, b_share, b.name, a.name, percent);
}

void expect_overlap(Work a, Work b, const char *aim)
{
    expect_share(a, b, 45, aim); /* half, less what a short last chunk takes away */
}

void expect_whole_overlap(Work a, Work b, const char *aim)
{
    expect_share(a, b, 100, aim);
}

void expect_pipeline(const int *host, int n)
{
    const char *aim = "  upload    |>>>>>>> >>>>>>> >>>>>>> >>>>>>>                 |\n"
                      "  kernel    |        ####### ####### ####### #######         |\n"
                      "  download  |                <<<<<<< <<<<<<< <<<<<<< <<<<<<< |\n";
    Work kernels = {"the kernels", SPAN_KERNEL, NULL, 0};
    expect_overlap((Work){"the uploads", SPAN_UPLOAD, host, n}, kernels, aim);
    expect_overlap((Work){"the downloads", SPAN_DOWNLOAD, host, n}, kernels, aim);
}
