#include "cusim/runtime/timing/model.h"

#include "cusim/runtime/base/card.h"
#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/checks/access.h"

#include <string.h>

/* Rates are in bytes, or in operations, for each ms. */
static const double LINK_RATE = 54e6, DUPLEX_RATE = 42e6;
static const double PAGEABLE_RATE = 6.8e6, CACHED_PAGEABLE_RATE = 11e6, HOST_CACHE_BYTES = 16 << 20;
static const double MEMORY_RATE = 2900e6, CACHE_RATE = 20000e6, SHARED_RATE = 4000e6;
static const double CONTENDED_ATOMIC_RATE = 0.7e6, BLOCK_RATE = 1.6e6;
static const double ACCESS_LATENCY_MS = 40e-6;
static const double SORT_RATE = 250e6, SORT_MS = 0.05;
static const double START_MS = 0.002, COPY_MS = 0.0025, KERNEL_MS = 0.002;

static double upload_free_ms, download_free_ms;

enum { SHARES = 128 };
static double share_free_ms[SHARES];

double model_allocation_ms(Space space, size_t bytes)
{
    if (space == PINNED) return 0.05 + (double)bytes / 1.8e6;
    return bytes < 1 << 20 ? 0.004 : 0.04 + (double)MIN(bytes, 16 << 20) / 200e6;
}

double model_free_ms(Space space, size_t bytes)
{
    return model_allocation_ms(space, bytes) * (space == PINNED ? 0.4 : 1);
}

static double volume(const unsigned size[3])
{
    return (double)size[0] * size[1] * size[2];
}

/* The bytes that must cross between the GPU and its memory; the caches serve the repeats. */
static double memory_traffic(const Op *op, bool reads_too)
{
    double spans[2] = {0, 0};
    for (const Use *use = op->uses; use; use = use->next)
        if (!use->is_scratch) spans[use->writes] += (double)(use->to - use->from);
    /* A lone word costs a whole sector of 32 bytes. */
    double read = MIN(spans[0], 8.0 * (double)op->facts.bytes_read);
    return MIN(spans[1], 8.0 * (double)op->facts.bytes_written) + (reads_too ? read : 0);
}

static double link_traffic(const Op *op)
{
    double bytes = 0;
    for (const Use *use = op->uses; use; use = use->next)
        if (use->region && use->region->space == PINNED) bytes += (double)(use->to - use->from);
    return bytes;
}

/* Threads take their places a warp at a time, and an SM holds only so many blocks. */
static double blocks_at_once(const CusimOp *kernel)
{
    return card()->multiProcessorCount * blocks_per_sm((unsigned)volume(kernel->block), 0);
}

static double busiest_line_atomics(void)
{
    size_t most = 0;
    for (int line = 0; line < ATOMIC_LINES; line++)
        most = MAX(most, current.effort.atomics_by_line[line]);
    return (double)most;
}

/* A kernel takes as long as its tightest limit. */
static double kernel_ms(const Op *op)
{
    const CusimOp *kernel = &op->facts;
    double blocks = volume(kernel->grid), resident = MIN(blocks, blocks_at_once(kernel));
    double limits[] = {
        memory_traffic(op, true) / MEMORY_RATE,
        link_traffic(op) / LINK_RATE,
        (double)(kernel->bytes_read + kernel->bytes_written) / CACHE_RATE,
        (double)(kernel->shared_accesses + 4 * kernel->shared_atomics + kernel->barriers +
                 kernel->warp_operations) /
            SHARED_RATE,
        busiest_line_atomics() / CONTENDED_ATOMIC_RATE,
        blocks / BLOCK_RATE,
        (double)current.effort.accesses / (resident * volume(kernel->block)) * ACCESS_LATENCY_MS,
        (double)current.effort.longest_cycles / CYCLES_PER_MS * blocks / resident,
    };
    double ms = 0;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) ms = MAX(ms, limits[i]);
    return KERNEL_MS + ms;
}

/* Each direction of the link slows down while the other is busy. */
static double copy_rate(const CusimOp *copy, double bytes, double start_ms)
{
    if (copy->pageable) return bytes > HOST_CACHE_BYTES ? PAGEABLE_RATE : CACHED_PAGEABLE_RATE;
    double other_free_ms = copy->kind == CUSIM_UPLOAD ? download_free_ms : upload_free_ms;
    return start_ms < other_free_ms ? DUPLEX_RATE : LINK_RATE;
}

static double duration_ms(const Op *op, double start_ms)
{
    const CusimOp *facts = &op->facts;
    double bytes = (double)MAX(facts->bytes_read, facts->bytes_written);
    switch (facts->kind) {
    case CUSIM_KERNEL: return kernel_ms(op);
    case CUSIM_UPLOAD:
    case CUSIM_DOWNLOAD: return COPY_MS + bytes / copy_rate(facts, bytes, start_ms);
    case CUSIM_HOST_COPY: return bytes / HOST_COPY_RATE;
    case CUSIM_HOST_FUNCTION: return 0.02 + (double)current.effort.longest_cycles / CYCLES_PER_MS;
    case CUSIM_THRUST:
        if (strstr(facts->name, "sort") == facts->name || strstr(facts->name, "stable_sort"))
            return SORT_MS + memory_traffic(op, false) / SORT_RATE;
        /* fall through */
    case CUSIM_DEVICE_COPY:
    case CUSIM_MEMSET:
        return KERNEL_MS +
               MAX(memory_traffic(op, true) / MEMORY_RATE, link_traffic(op) / LINK_RATE);
    default: return 0;
    }
}

/* A small grid leaves most of the GPU to others. Returns when the kernel can start. */
static double claim_shares(const Op *op, double ready_ms, double ms)
{
    double part =
        op->facts.kind == CUSIM_KERNEL ? volume(op->facts.grid) / blocks_at_once(&op->facts) : 1;
    int needed = (int)MIN(SHARES, part * SHARES + 0.999);

    /* The times are kept in rising order. Of those free in time, take the last: they fit best. */
    int first = 0;
    while (first + needed < SHARES && share_free_ms[first + needed] <= ready_ms) first++;
    double start = MAX(ready_ms, share_free_ms[first + needed - 1]);
    int at = first;
    for (; at + needed < SHARES && share_free_ms[at + needed] < start + ms; at++)
        share_free_ms[at] = share_free_ms[at + needed];
    for (int i = 0; i < needed; i++) share_free_ms[at + i] = start + ms;
    return start;
}

void model_schedule(Op *op)
{
    host.ms += ISSUE_MS;
    CusimOpKind kind = op->facts.kind;
    double *engine = kind == CUSIM_UPLOAD     ? &upload_free_ms
                     : kind == CUSIM_DOWNLOAD ? &download_free_ms
                                              : NULL;
    double start = MAX(op->ready.ms, host.ms + START_MS);
    if (engine) start = MAX(start, *engine);
    double ms = duration_ms(op, start);
    if (engine) {
        *engine = start + ms;
    } else if (kind == CUSIM_KERNEL || kind == CUSIM_THRUST || kind == CUSIM_MEMSET ||
               kind == CUSIM_DEVICE_COPY) {
        start = claim_shares(op, start, ms);
    }
    op->facts.start_ms = start;
    op->facts.end_ms = start + ms;
}
