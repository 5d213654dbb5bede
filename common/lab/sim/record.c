/* The course's timelines, from the simulator's model. */
#include "common/lab/record.h"

#include "common/lab/sim/spans.h"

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
