/* A view is a stretch of addresses that one place in the host's code is known to be free to touch.
 * While it is open, an access there costs only a comparison. Each host thread has its own views. */
#ifndef CUSIM_MEMORY_HOST_VIEW_H
#define CUSIM_MEMORY_HOST_VIEW_H

#include "cusim/runtime/base/base.h"

/* It starts as all zeros, which is closed. */
typedef struct HostView {
    uintptr_t from;
    size_t bytes;

    /* For the test that the driver puts into loops (driver/host_checks.h). An access at a lower
     * offset passes, unless it reads four bytes of poison. */
    size_t end;

    unsigned misses; /* since it was last closed */
    bool is_open;
    struct HostView *next;
} HostView;

/* What the hooks in host code must know. They read it without the lock. */
typedef struct {
    uint64_t version; /* goes up whenever the views are closed */
    bool has_poison;  /* see poison.h */
} HostMemory;
extern HostMemory host_memory;

/* Both need the lock. */
void host_view_open(HostView *view, uintptr_t from, uintptr_t to, size_t access_bytes, bool writes);

/* For when memory that the host could safely touch may no longer be so. It closes every view. */
void host_memory_changed(void);

#endif
