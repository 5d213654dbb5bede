#include "cusim/runtime/memory/host_view.h"

#include "cusim/runtime/memory/poison.h"

HostMemory host_memory = {.version = 1};
static HostView *open_views;

void host_view_open(HostView *view, uintptr_t from, uintptr_t to, size_t access_bytes, bool writes)
{
    view->from = from;
    view->bytes = to > from ? to - from : 0;
    bool suits_test = access_bytes >= 4 || !must_look_for_poison(access_bytes, writes);
    view->end = suits_test && view->bytes >= access_bytes ? view->bytes - access_bytes + 1 : 0;
    view->misses++;
    if (view->is_open) return;
    view->is_open = true;
    view->next = open_views;
    open_views = view;
}

/* Another thread may be looking at its view. It then sees the old bounds, or none. */
void host_memory_changed(void)
{
    __atomic_add_fetch(&host_memory.version, 1, __ATOMIC_RELAXED);
    for (HostView *view = open_views; view; view = view->next)
        *view = (HostView){.from = view->from, .next = view->next};
    open_views = NULL;
}
