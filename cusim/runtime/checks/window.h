/* A kernel that works on tiles reads the same shared memory again and again, and even an empty call
 * would take longer than such a read. So on x86-64 the driver puts the test of reread_quickly()
 * (quick.h) straight into the device's code (driver/inline_reads.c). Each read there has a Window,
 * which holds all that the test needs. It is closed whenever any of that may change. */
#ifndef CUSIM_CHECKS_WINDOW_H
#define CUSIM_CHECKS_WINDOW_H

#include "cusim/runtime/checks/site.h"

typedef struct Window {
    uintptr_t start;
    size_t end; /* 0 while it is closed */
    const Record *reads;
    Time calm_since;
    long reads_left; /* it counts down, so that a thread which waits in a loop is still noticed */
    const char *last_address;
    Site *site; /* NULL unless it is in the list */
    struct Window *next;
} Window;

/* The driver's other test lets an access pass that is this close above the stack pointer. */
enum { NEAR_STACK_POINTER = 4096 };

extern Window *open_windows;

/* For a site in shared memory whose read has just had a witness. */
void window_open(Window *window, Site *site);

/* Counts the reads that the windows have let pass, as the running thread's, and tells their sites.
 */
void windows_count(void);
void close_each_window(void);

static inline void windows_close(void)
{
    if (open_windows) close_each_window();
}

#endif
