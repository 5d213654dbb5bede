#include "cusim/runtime/kernel/load_store.h"

#include "cusim/runtime/base/host_work.h"
#include "cusim/runtime/kernel/grid.h"

void check_and_yield(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value)
{
    /* Let the others run before this thread acts on garbage. If one writes here, it is a race. */
    if (device_check(site, address, bytes, plane, needs_value) && running == KERNEL_CODE)
        thread_yield(0);
}

void device_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call)
{
    if ((uintptr_t)address - current.stack < current.stack_bytes) return;
    if (manner == VOLATILE && !writes && running == KERNEL_CODE) thread_polls(address);
    if (manner == VOLATILE && writes) host_function_signals();
    current.progress += writes;

    Site *site = site_find(address, bytes, writes, call);
    site->expects_updates |= manner == VOLATILE;
    /* After a fence, a volatile store is how older code raises a flag. Without one it is plain. */
    bool is_flag = manner == VOLATILE && running == KERNEL_CODE && race.block->last_fence;
    bool needs_value = !writes && (manner != BULK || running == KERNEL_CODE);
    check_and_yield(site, address, bytes,
                    !writes   ? READS
                    : is_flag ? UPDATES
                              : WRITES,
                    needs_value);
}

void bulk_access(const void *address, size_t bytes, bool writes, const void *call)
{
    if (bytes == 0) return;
    call = (const char *)call - writes; /* a memcpy is two sites */
    if (running == HOST_CODE) {
        host_work.accesses += writes;
        host_work.bulk_bytes += writes ? bytes : 0;
        host_access(address, bytes, writes, BULK, call);
    } else if ((uintptr_t)address - current.stack >= current.stack_bytes) {
        trace_event(TRACE_LOAD + writes, address, bytes, call);
        current.accesses++;
        device_access(address, bytes, writes, BULK, call);
    }
}
