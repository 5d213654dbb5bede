#include "cusim/runtime/checks/window.h"

#include "cusim/runtime/checks/barrier_order.h"

Window *open_windows;
Tile *open_tiles;

void close_each_window(void)
{
    windows_count(moment.me);
    for (Window *window = open_windows; window; window = window->next) {
        window->site = NULL;
        window->end = 0;
    }
    open_windows = NULL;
}
