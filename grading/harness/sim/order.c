/* Rules on waiting and overlap. They ask what order the program imposes, and never look at a time.
 */
#include "grading/harness/internal.h"

#include <cusim.h>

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

void expect_overlap(Work a, Work b, const char *aim)
{
    enum { ENOUGH_PERCENT = 45 }; /* half, less what a short last chunk takes away */
    if (!at_largest_size) return;
    int a_share = percent_beside(a, b), b_share = percent_beside(b, a);
    if (a_share >= ENOUGH_PERCENT && b_share >= ENOUGH_PERCENT) return;
    if (!stage_is_open()) return;

    draw_timeline(a.kind == b.kind ? ROW_PER_STREAM : ROW_PER_ENGINE);
    printf("A sketch of the one to aim for:\n%s", aim);
    if (b.kind != SPAN_HOST) cusim_explain_overlap(first_op); /* its advice is for the GPU's work */
    expect_that(false,
                "The results so far are right, but there is too little overlap.\n"
                "Your program's order lets %d%% of %s run beside %s,\n"
                "and %d%% of %s beside %s. Both must reach %d%%.",
                a_share, a.name, b.name, b_share, b.name, a.name, ENOUGH_PERCENT);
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
