/* Many kernels use the same memory again and again, and even an empty call would take longer than
 * such an access. So on x86-64 the driver puts the tests of reread_quickly() and is_repeat()
 * (quick.h) straight into the device's code (driver/device_checks.h). Each access in a loop has a
 * Window, which holds all that the tests need. It is closed whenever any of that may change. */
#ifndef CUSIM_CHECKS_WINDOW_H
#define CUSIM_CHECKS_WINDOW_H

#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/checks/tile.h"

typedef struct Window {
    Tile tile;       /* every access has one */
    bool is_in_loop; /* if not, the driver leaves out all that follows */

    uintptr_t start; /* of the memory that may be read again */
    size_t end;      /* 0 if there is none */
    const Record *reads;
    Time calm_since;

    uintptr_t repeated; /* an address that the running thread may use freely, or NO_ADDRESS */
    const char *last_address;
    int uses_left; /* it counts down, so that a thread which waits in a loop is still noticed */
    unsigned global_bytes; /* of each access, or 0 in shared memory */
    Site *site;            /* NULL unless it is in the list */
    struct Window *next;
} Window;

#define NO_ADDRESS UINTPTR_MAX
enum { MOST_WINDOW_USES = 1 << 16 };

/* The driver's other test lets an access pass that is this close above the stack pointer. */
enum { NEAR_STACK_POINTER = 4096 };

extern Window *open_windows;

/* Puts a window in that list, with nothing let through yet. Fails if it is there already, and
 * counting for the other kind of memory. */
ALWAYS_INLINE bool window_enlist(Window *window, Site *site, size_t bytes)
{
    unsigned global_bytes = site->checks == SHARED_MEMORY ? 0 : bytes;
    if (window->site) return window->global_bytes == global_bytes;
    window->repeated = NO_ADDRESS;
    window->uses_left = MOST_WINDOW_USES;
    window->global_bytes = global_bytes;
    window->site = site;
    window->next = open_windows;
    open_windows = window;
    return true;
}

/* For when `thread` has run: counts the accesses that the windows have let pass, and tells their
 * sites. */
ALWAYS_INLINE void windows_count(Record thread)
{
    for (Window *window = open_windows; UNLIKELY(window); window = window->next) {
        window->repeated = NO_ADDRESS;
        if (window->uses_left == MOST_WINDOW_USES) continue;
        size_t uses = (size_t)(MOST_WINDOW_USES - MAX(window->uses_left, 0));
        window->uses_left = MOST_WINDOW_USES;
        current.accesses += uses;
        if (window->global_bytes) {
            current.global_accesses += uses;
            current.bytes[window->site->writes] += uses * window->global_bytes;
        }
        site_note_access(window->site, window->last_address, thread);
    }
}

void close_each_window(void);

static inline void windows_close(void)
{
    if (open_windows) close_each_window();
}

#endif
