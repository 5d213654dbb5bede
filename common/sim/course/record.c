/* The course's timelines, from the simulator's model. */
#include "common/record.h"

#include "common/sim/course/spans.h"

static size_t first_op;

const char *record_start(void)
{
    first_op = cusim_op_count();
    return NULL;
}

void record_stop(Timeline *timeline)
{
    add_spans(timeline, first_op);
}

double record_clock_ms(void)
{
    return cusim_clock_ms();
}
