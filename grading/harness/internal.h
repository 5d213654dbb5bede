/* What the harness's own files share. */
#ifndef GRADING_HARNESS_INTERNAL_H
#define GRADING_HARNESS_INTERNAL_H

#include "grading/harness/exercise.h"

#include <stdint.h>

enum { UNWRITTEN_BYTE = 0x6b, UNWRITTEN = 0x6b6b6b6b };

extern uint64_t random_state;
extern bool at_largest_size;

void release_buffers(void);

/* Waits for the GPU, and closes the call's timeline if it is still being recorded. */
void stop_recording(void);
void draw_timeline(TimelineRows rows);

/* From sim/ or gpu/. The learner's call is the operations from first_op up to end_op. */
extern size_t first_op, end_op;
void observe_start(void);
void observe_end(void);
void observe_host_work(void);

#endif
