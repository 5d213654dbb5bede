/* What the files that print chapter 4's story share. */
#ifndef CH04_PARTS_H
#define CH04_PARTS_H

#include "rig.h"

#include "common/lab/timeline.h"

/* main.c: the options, and the rig that they ask for. */
typedef struct {
    size_t n, chunks, buffers, side;
    bool twins;
} Settings;
extern Settings settings;
const Rig *the_rig(void);

/* gallery.c: of a recording of the same work done twice, the second half. */
Timeline second_run(Timeline timeline);

/* gallery.c: the timeline of `queue`, once it is warm. It checks the results too. */
Timeline record(void (*queue)(const Rig *rig, bool variant), bool variant, unsigned results);

/* gallery.c: keeps a timeline, for --svg and --trace, and frees it at the end. */
void gallery_keep(Timeline timeline, const char *title, const char *note);
void gallery_close(const char *svg_path, const char *trace_path);

/* queues.c */
void show_queue(void);
void show_default_stream(void);
void show_timers(void);

/* case_study.c */
void show_product(void);
void try_broken_product(void);
void try_no_events(void);
void try_wrong_quarter(void);

#endif
