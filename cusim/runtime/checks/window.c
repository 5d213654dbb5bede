#include "cusim/runtime/checks/window.h"

#include "cusim/runtime/checks/barrier_order.h"
#include "cusim/runtime/checks/current.h"

enum { MOST_READS = 1 << 16 };

Window *open_windows;

void window_open(Window *window, Site *site)
{
    if (window->site) return;
    *window = (Window){site->start,
                       site->quick_end,
                       site->history->records[READS],
                       moment.threads_calm_since,
                       MOST_READS,
                       site->last_address,
                       site,
                       open_windows};
    open_windows = window;
}

void windows_count(void)
{
    for (Window *window = open_windows; window; window = window->next) {
        if (window->reads_left == MOST_READS) continue;
        current.accesses += (size_t)(MOST_READS - MAX(window->reads_left, 0));
        window->reads_left = MOST_READS;
        window->site->last_address = window->last_address;
        window->site->last_reader = moment.me;
    }
}

void close_each_window(void)
{
    windows_count();
    for (Window *window = open_windows; window; window = window->next) {
        window->site = NULL;
        window->end = 0;
    }
    open_windows = NULL;
}
