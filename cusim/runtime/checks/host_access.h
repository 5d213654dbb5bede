/* The checks on an access by the host. */
#ifndef CUSIM_CHECKS_HOST_ACCESS_H
#define CUSIM_CHECKS_HOST_ACCESS_H

#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/memory/defined.h"

typedef enum { PLAIN, VOLATILE, BULK } Manner;

/* The addresses that one place in the host's code is known to be free to touch. */
typedef struct {
    uintptr_t from;
    size_t bytes;
    uint64_t version;
    unsigned misses; /* since the version changed */
} HostView;
enum { HOST_VIEWS = 128 };
extern __thread HostView host_views[2][HOST_VIEWS];

static inline HostView *host_view(const void *call, bool writes)
{
    return &host_views[writes][(uintptr_t)call / 4 % HOST_VIEWS];
}

void host_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call);

/* For a plain access of 1, 2, 4, 8 or 16 bytes. */
ALWAYS_INLINE void host_access_quickly(const char *address, size_t bytes, bool writes,
                                       const void *call)
{
    host_work.accesses++;
    const HostView *view = host_view(call, writes);
    size_t offset = (uintptr_t)address - view->from;
    if (view->version != __atomic_load_n(&host_memory.version, __ATOMIC_RELAXED) ||
        offset >= view->bytes || view->bytes - offset < bytes)
        host_access(address, bytes, writes, PLAIN, call);
    if (host_may_meet_poison(address, bytes, writes)) defined_check_host(address, bytes, writes);
}

#endif
