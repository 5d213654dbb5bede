/* Recording an experiment's timeline, and saving all that a run has recorded. */
#ifndef CH04_GALLERY_H
#define CH04_GALLERY_H

#include "rig.h"

#include "common/lab/timeline.h"

/* Of a recording of the same work done twice, the second half. */
Timeline second_run(Timeline timeline);

/* The timeline of `queue`, once it is warm. It checks the results too. */
Timeline record(void (*queue)(const Rig *rig, bool variant), bool variant, unsigned results);

/* Keeps a timeline for --svg and --trace, until gallery_close() saves and frees them all. */
void gallery_keep(Timeline timeline, const char *title, const char *note);
void gallery_close(const char *svg_path, const char *trace_path);

#endif
