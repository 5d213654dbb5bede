/* Takes the place of record.c where the toolkit was installed without CUPTI. */
#include "common/lab/record.h"

const char *record_start(void)
{
    return "this toolkit lacks CUPTI; install its cuda-cupti-dev package";
}

void record_stop(Timeline *timeline)
{
    (void)timeline;
}

double record_clock_ms(void)
{
    return 0;
}
