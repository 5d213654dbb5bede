#include "cusim/runtime/kernel/trace.h"

#include "cusim/runtime/kernel/grid.h"

#include <string.h>

extern const char __executable_start[];

enum { LOG_EVENTS = 1 << 24 };

typedef struct {
    TraceEvent *first, *pause; /* the two ends of what the reader has not had yet */
    size_t events, unread_events;
} ThreadTrace;

/* All threads write to one log, in stretches that each end with a pause. */
static struct {
    const TraceReader *reader;
    TraceEvent *log, *stretch, *next, *end;
    unsigned rank;                       /* of the running thread */
    unsigned unread_warps;               /* a set. When it is empty, the log starts again */
    unsigned waiting[MOST_THREADS / 32]; /* each warp's lanes that wait for the block */
    ThreadTrace threads[MOST_THREADS];

    /* The first thread to be cut short goes on counting, to tell how much the traces miss. */
    const ThreadTrace *first_cut;
    size_t missed, missed_by_first_cut;
} trace;

__thread bool cusim_tracing;
bool block_is_traced;

void trace_set_reader(const TraceReader *reader)
{
    trace.reader = reader;
    if (!trace.log) trace.log = zeroed((LOG_EVENTS + 1) * sizeof *trace.log);
}

#ifdef __x86_64__
#define NO_FLOATS __attribute__((target("general-regs-only")))
#else
#define NO_FLOATS
#endif

NO_FLOATS ALWAYS_INLINE void append(TraceKind kind, const void *address, size_t bytes,
                                    const void *call)
{
    if (trace.next < trace.end)
        *trace.next++ = (TraceEvent){address, (const char *)call - __executable_start, kind, bytes};
    else
        trace.missed++;
}

void trace_append(TraceKind kind, const void *address, size_t bytes, const void *call)
{
    append(kind, address, bytes, call);
}

#ifdef __x86_64__
/* The driver puts these calls where the compiler expects none, so they must keep every register. */
NO_FLOATS __attribute__((no_caller_saved_registers)) void cusim_trace_code(void)
{
    append(TRACE_CODE, NULL, 0, CALLER);
}
#else
void cusim_trace_code(void)
{
    if (cusim_tracing) append(TRACE_CODE, NULL, 0, CALLER);
}
#endif

/* The log must hold the traces of a whole warp. */
static size_t room_for(const ThreadTrace *thread)
{
    size_t most = trace.first_cut ? trace.first_cut->events : trace.reader->most_events;
    size_t share = LOG_EVENTS / MIN(32, scheduler.block_size) - 1;
    size_t left_in_log = LOG_EVENTS - MIN(LOG_EVENTS, (size_t)(trace.next - trace.log));
    return MIN(most - MIN(most, thread->events), MIN(share - thread->unread_events, left_in_log));
}

void trace_resume(unsigned rank)
{
    const ThreadTrace *thread = &trace.threads[rank];
    trace.rank = rank;
    trace.stretch = trace.next;
    trace.end = trace.next + room_for(thread);
    trace.missed = 0;
    cusim_tracing = trace.end > trace.next || !trace.first_cut || thread == trace.first_cut;
}

static void end_stretch(ThreadTrace *thread)
{
    thread->events += trace.next - trace.stretch;
    thread->unread_events += trace.next - trace.stretch;
    if (thread->first)
        thread->pause->address = trace.stretch;
    else
        thread->first = trace.stretch;
    thread->pause = trace.next++;
    *thread->pause = (TraceEvent){.kind = TRACE_PAUSE};
    trace.unread_warps |= 1U << trace.rank / 32;
}

static void hand_over(unsigned warp)
{
    trace.waiting[warp] = 0;
    if (!(trace.unread_warps >> warp & 1)) return;
    const TraceEvent *lanes[32];
    for (unsigned lane = 0; lane < 32; lane++) {
        ThreadTrace *thread = &trace.threads[warp * 32 + lane];
        lanes[lane] = thread->first;
        *thread = (ThreadTrace){.events = thread->events};
    }
    trace.reader->read_warp(warp, lanes);
    trace.unread_warps &= ~(1U << warp);
    if (!trace.unread_warps) trace.next = trace.log;
}

void trace_pause(bool waits_for_block)
{
    ThreadTrace *thread = &trace.threads[trace.rank];
    cusim_tracing = false;
    if (trace.next > trace.stretch) end_stretch(thread);
    if (trace.missed > 0 && !trace.first_cut) trace.first_cut = thread;
    if (thread == trace.first_cut) trace.missed_by_first_cut += trace.missed;
    if (!waits_for_block) return;

    unsigned warp = trace.rank / 32;
    trace.waiting[warp] |= 1U << trace.rank % 32;
    if (!(scheduler.block->warps[warp].live & ~trace.waiting[warp])) hand_over(warp);
}

void trace_begin_turn(size_t block_number)
{
    block_is_traced = trace.reader && trace.reader->wants_block(block_number);
    if (!block_is_traced) return;
    memset(trace.threads, 0, scheduler.block_size * sizeof *trace.threads);
    trace.next = trace.log;
    trace.first_cut = NULL;
    trace.missed_by_first_cut = 0;
}

void trace_end_turn(void)
{
    if (!block_is_traced) return;
    block_is_traced = cusim_tracing = false;
    for (unsigned warp = 0; warp * 32 < scheduler.block_size; warp++) hand_over(warp);
    double traced = trace.first_cut ? (double)MAX(trace.first_cut->events, 1) : 1;
    trace.reader->end_turn(traced / (traced + (double)trace.missed_by_first_cut));
}
