/* What the command line asks for, and the rig that is built to that size. */
#ifndef CH04_SETTINGS_H
#define CH04_SETTINGS_H

#include "rig.h"

typedef struct {
    size_t n, chunks, buffers, side;
    bool draw_serial;
} Settings;
extern Settings settings;

/* Made on first use, as pinning its memory is slow and not every part needs it. */
const Rig *the_rig(void);
void destroy_the_rig(void);

#endif
