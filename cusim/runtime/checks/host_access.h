/* The checks on an access by the host. */
#ifndef CUSIM_CHECKS_HOST_ACCESS_H
#define CUSIM_CHECKS_HOST_ACCESS_H

#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/memory/defined.h"

typedef enum { PLAIN, VOLATILE, BULK } Manner;

/* An access in a loop has a view of its own. All others share these. */
enum { SHARED_VIEWS = 128 };
extern __thread HostView shared_views[2][SHARED_VIEWS];

static inline HostView *view_for(const void *call, bool writes)
{
    return &shared_views[writes][(uintptr_t)call / 4 % SHARED_VIEWS];
}

ALWAYS_INLINE bool is_in_view(const HostView *view, const char *address, size_t bytes)
{
    size_t offset = (uintptr_t)address - view->from, size = view->bytes;
    return offset < size && bytes <= size - offset;
}

/* What it finds to be safe is kept in the view. */
void host_access(const char *address, size_t bytes, bool writes, Manner manner, HostView *view);

#endif
