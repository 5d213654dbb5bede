/* The five ways in which two jobs can run at once. Each has a serial version, which does the same
 * two jobs one after the other. */
#ifndef CH04_OVERLAPS_H
#define CH04_OVERLAPS_H

#include "rig.h"

typedef struct {
    const char *name;
    void (*queue)(const Rig *rig, bool serial);
    unsigned first, second; /* the kinds of span that should overlap on a timeline */
    unsigned results;       /* for rig_check() */
} Overlap;

enum { OVERLAP_COUNT = 5 };
extern const Overlap OVERLAPS[OVERLAP_COUNT];

#endif
