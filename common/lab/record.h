/* What a back end supplies to timeline_record.c: gpu/record.c, or sim/record.c. */
#ifndef COMMON_LAB_RECORD_H
#define COMMON_LAB_RECORD_H

#include "common/lab/timeline.h"

/* Returns NULL, or the reason why nothing can be recorded. */
const char *record_start(void);

/* Adds what the GPU has done since record_start(). */
void record_stop(Timeline *timeline);

/* Now, on the clock that those spans use. */
double record_clock_ms(void);

#endif
