#include "cusim/runtime/checks/site.h"

#include "cusim/runtime/checks/bad_address.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/checks/strides.h"
#include "cusim/runtime/checks/turns.h"
#include "cusim/runtime/memory/shared.h"
#include "cusim/runtime/streams/footprint.h"

#include <link.h>

Site sites[SITES];
static LIST(Site *) used;
static History no_history;

_Static_assert(sizeof(Site) == 128, "a power of two makes site_slot() quick");

Site *site_for(const void *call)
{
    Site *site = site_slot(call);
    while (site->call && site->call != call) site = &sites[(site - sites + 1) % SITES];
    if (!site->call) {
        if (used.count == SITES - 1)
            unsupported(text("a kernel of more than %d loads and stores", SITES));
        site->call = call;
        APPEND(used, site);
    }
    return site;
}

void access_forget_sites(void)
{
    for (size_t i = 0; i < used.count; i++) used.items[i]->size = used.items[i]->quick_end = 0;
}

static void add_to_totals(Site *site)
{
    stride_release(site);
    if (site->checks != SHARED_MEMORY) {
        current.global_accesses += site->quick_count;
        current.bytes[site->writes] += site->quick_count * site->quick_bytes;
    }
    site->quick_count = 0;
}

void site_clear_all(void)
{
    for (size_t i = 0; i < used.count; i++) add_to_totals(used.items[i]);
    while (used.count > 0) *used.items[--used.count] = (Site){0};
}

static void aim(Site *site, uintptr_t start, size_t size, Checks checks)
{
    site->start = start;
    site->size = size;
    site->checks = checks;
}

/* Returns the type of the part of the program that it finds, or 0. */
static int aim_at_constants(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    Site *site = data;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + part->p_vaddr;
        bool is_constant =
            part->p_type == PT_GNU_RELRO || (part->p_type == PT_LOAD && !(part->p_flags & PF_W));
        if (!is_constant || (uintptr_t)site->last_address - start >= part->p_memsz) continue;
        aim(site, start, part->p_memsz, BOUNDS_ONLY);
        return (int)part->p_type;
    }
    return 0;
}

/* Thrust is handed values by reference, and those may be anywhere. Only walking along host memory,
 * or writing to it, shows that it was given a host array. */
static bool aim_outside_regions(Site *site, const char *address, size_t bytes, bool writes)
{
    bool is_next =
        address != site->last_address && (uintptr_t)(address - site->last_address + 64) <= 128;
    site->neighbours_read = is_next ? site->neighbours_read + 1 : 0;
    site->last_address = address;
    aim(site, 0, 0, BOUNDS_ONLY);
    if (current.op->facts.kind != CUSIM_KERNEL && current.op->facts.kind != CUSIM_THRUST) {
        uintptr_t from, to;
        region_gap(address, &from, &to);
        aim(site, from, to - from, BOUNDS_ONLY);
        return (uintptr_t)address >= 4096;
    }
    if (writes) return false;
    int found = dl_iterate_phdr(aim_at_constants, site);
    /* A kernel may use constants of its own, but not one that the host has handed it. (A table of
     * virtual functions is the exception: the call through it gets a better report.) */
    if (found)
        return running != KERNEL_CODE || found == PT_GNU_RELRO ||
               !launch_has_pointer((uintptr_t)address);
    return running == THRUST_CODE && site->neighbours_read < 3 && bytes <= 256 &&
           (uintptr_t)address >= 4096;
}

static Checks enlist(Region *region, bool writes, const void *call)
{
    if (region->space == UNCHECKED) {
        current.is_unrepeatable |= writes || region->is_on_device_heap;
        return BOUNDS_ONLY;
    }
    if (region->space == SHARED) {
        shared_memory_enlist(region);
        turns_enlist_shared(region);
        return SHARED_MEMORY;
    }
    footprint_enlist(region, writes, call);
    if (!current.sees_races || region->space == CONSTANT) return WITH_FOOTPRINT;
    if (!takes_short_cuts()) strides_to_history(region);
    return region->shadow.has_history_in == current.op ? WITH_HISTORY : WITH_STRIDES;
}

Site *site_find(const char *address, size_t bytes, bool writes, const void *call)
{
    Site *site = site_for(call);
    size_t offset = (uintptr_t)address - site->start;
    if (offset < site->size && bytes <= site->size - offset) return site;

    strides_end(site);
    add_to_totals(site);
    site->writes = writes;
    site->quick_bytes = (unsigned char)bytes;
    Region *region = site->region = region_near(address);
    if (region ? !may_use_region(region, address, bytes, writes)
               : !aim_outside_regions(site, address, bytes, writes)) {
        site->size = site->quick_end = 0;
        report_bad_address(region, address, bytes, writes);
        return NULL;
    }
    if (region) aim(site, (uintptr_t)region->start, region->size, enlist(region, writes, call));
    bool has_history = region && (site->checks == WITH_HISTORY || site->checks == SHARED_MEMORY);
    site->history = has_history ? region->shadow.history : &no_history;
    site->quick_end = takes_short_cuts() && bytes <= site->size ? site->size - bytes + 1 : 0;
    return site;
}
