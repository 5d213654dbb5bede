#include "cusim/runtime/streams/hazard_report.h"

#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/streams/suspect.h"

static const char *verb(const Use *use)
{
    if (use->op->facts.kind == CUSIM_FREE_ASYNC) return "frees";
    if (use->op->facts.kind == CUSIM_MALLOC_ASYNC) return "allocates";
    if (use->is_scratch) return "uses as scratch";
    return use->writes ? "writes" : "reads";
}

static const char *memory(const Use *use, size_t offset)
{
    if (!use->region) return "ordinary host memory";
    return text("byte %zu of %s", offset, region_describe(use->region));
}

static void note_kernel_line(Report *race, const Use *use)
{
    if (use->call)
        report_note(race, place_of_call(use->call), "%s %s that buffer here", use->op->facts.name,
                    verb(use));
}

static void finish(Report *race, const Use *earlier, Order order)
{
    report_note(race, earlier->op->place, "the other access is by %s", op_describe(earlier->op));
    note_kernel_line(race, earlier);
    if (earlier->region) region_note(race, earlier->region);
    if (order == UNORDERED)
        report_fault(race);
    else
        report_warning(race);
}

/* In practice a GPU is done with ordinary memory when the call returns. */
static Order as_staged(const Use *earlier, Order order)
{
    return earlier->region || earlier->op->in_graph ? order : IN_PRACTICE;
}

static const char *why(Order order)
{
    return order == UNORDERED ? "" : ", but for a wait that CUDA does not promise";
}

void report_stream_race(const Use *later, const Use *earlier, size_t offset, Order order)
{
    order = as_staged(earlier, order);
    if (order == UNORDERED) suspect_explained_by_race(later->region);
    Report *race =
        report("stream-race", later->op->place, "%s %s %s, which %s %s, and nothing orders them%s",
               op_describe(later->op), verb(later), memory(later, offset), op_describe(earlier->op),
               verb(earlier), why(order));
    note_kernel_line(race, later);
    report_fix(race,
               later->op->in_graph && earlier->op->in_graph
                   ? "add an edge from the node that must come first: list it among the other's "
                     "dependencies or, in a capture, join the streams with an event"
                   : "use one stream for both, or record an event after the one that must come "
                     "first and have the other's stream wait for it with cudaStreamWaitEvent");
    finish(race, earlier, order);
}

void report_host_race(HostAccess access, const Use *earlier, Order order)
{
    size_t offset = earlier->region ? (size_t)(access.address - earlier->region->start) : 0;
    order = as_staged(earlier, order);
    if (order == UNORDERED) suspect_explained_by_race(earlier->region);
    Report *race = report("host-race", place_here(), "%s %s, which %s may still be %s%s",
                          access.who, memory(earlier, offset), op_describe(earlier->op),
                          earlier->writes ? "writing" : "reading", why(order));
    report_fix(race, "wait for that work first, with cudaStreamSynchronize, cudaEventSynchronize "
                     "or cudaDeviceSynchronize");
    finish(race, earlier, order);
}
