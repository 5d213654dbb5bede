#include "cusim/runtime/timing/code.h"

#include <string.h>

/* From the linker. A program with no device code has no notes. */
extern const char __executable_start[];
extern const CodeNote __start_cusim_notes[] __attribute__((weak));
extern const CodeNote __stop_cusim_notes[] __attribute__((weak));

enum { BUCKETS = 4093 };

static struct {
    CodePoint *buckets[BUCKETS];
    size_t launch;
} points;

const void *code_address(uint32_t code)
{
    return __executable_start + code;
}

static const char *costliest_of(const CodeNote *note)
{
    return (const char *)&note->costliest + note->costliest;
}

const void *within_function(const void *address)
{
    enum { CALL_BYTES = 5 };
    for (const CodeNote *note = __start_cusim_notes; note < __stop_cusim_notes; note++) {
        ptrdiff_t past_call = (const char *)address - ((const char *)note + note->call);
        if (past_call >= -CALL_BYTES && past_call <= 1) return costliest_of(note);
    }
    return address;
}

static CodePoint *new_point(uint32_t code)
{
    CodePoint *point = zeroed(sizeof *point);
    point->code = point->costliest = code;
    for (const CodeNote *note = __start_cusim_notes; note < __stop_cusim_notes; note++) {
        if ((const char *)note + note->call != code_address(code)) continue;
        point->costliest = costliest_of(note) - __executable_start;
        point->flags = note->flags;
        point->cycles = (double)note->cost / NOTE_UNITS_PER_CYCLE;
        break;
    }
    point->next_in_bucket = points.buckets[code % BUCKETS];
    return points.buckets[code % BUCKETS] = point;
}

CodePoint *code_point(uint32_t code)
{
    CodePoint *point = points.buckets[code % BUCKETS];
    while (point && point->code != code) point = point->next_in_bucket;
    if (!point) point = new_point(code);
    if (point->launch != points.launch) memset(&point->now, 0, sizeof point->now);
    point->launch = points.launch;
    return point;
}

void code_begin_launch(void)
{
    points.launch++;
}
