/* Finds the region that device code is touching, and reports it if there is none that it may. */
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/memory/region_report.h"
#include "cusim/runtime/memory/shared.h"
#include "cusim/runtime/streams/footprint.h"

#include <link.h>

Site sites[SITES];
static LIST(Site *) used;

static Site *site_for(const void *call)
{
    size_t index = (uintptr_t)call % SITES;
    while (sites[index].call && sites[index].call != call) index = (index + 1) % SITES;
    if (!sites[index].call) {
        if (used.count == SITES - 1)
            unsupported(text("a kernel of more than %d loads and stores", SITES));
        sites[index].call = call;
        APPEND(used, &sites[index]);
    }
    return &sites[index];
}

void access_forget_sites(void)
{
    for (size_t i = 0; i < used.count; i++) used.items[i]->size = 0;
}

void site_clear_all(void)
{
    while (used.count > 0) *used.items[--used.count] = (Site){0};
}

static Site *aim(Site *site, Region *region, uintptr_t start, size_t size, Checks checks)
{
    site->region = region;
    site->start = start;
    site->size = size;
    site->checks = checks;
    return site;
}

static int find_constants(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    Site *site = data;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + part->p_vaddr;
        bool is_constant =
            part->p_type == PT_GNU_RELRO || (part->p_type == PT_LOAD && !(part->p_flags & PF_W));
        if (is_constant && (uintptr_t)site->last_address - start < part->p_memsz)
            return aim(site, NULL, start, part->p_memsz, BOUNDS_ONLY) != NULL;
    }
    return 0;
}

/* A kernel may use constants of its own, but not one that the host has handed it. */
static bool launch_has_pointer(const void *address)
{
    for (size_t i = 0; i < current.parameter_bytes / sizeof address; i++)
        if (((const void *const *)current.parameters)[i] == address) return true;
    return false;
}

/* Thrust is handed values by reference, and those may be anywhere. Only walking along host memory,
 * or writing to it, shows that it was given a host array. */
static bool is_allowed_outside(Site *site, const char *address, size_t bytes, bool writes)
{
    bool is_next =
        address != site->last_address && (uintptr_t)(address - site->last_address + 64) <= 128;
    site->run = is_next ? site->run + 1 : 0;
    site->last_address = address;
    runs_end(site);
    aim(site, NULL, 0, 0, BOUNDS_ONLY);
    if (current.op->facts.kind != CUSIM_KERNEL && current.op->facts.kind != CUSIM_THRUST) {
        uintptr_t from, to;
        region_gap(address, &from, &to);
        return aim(site, NULL, from, to - from, BOUNDS_ONLY) && (uintptr_t)address >= 4096;
    }
    if (writes) return false;
    if (dl_iterate_phdr(find_constants, site))
        return running != KERNEL_CODE || !launch_has_pointer(address);
    return running == THRUST_CODE && site->run < 3 && bytes <= 256 && (uintptr_t)address >= 4096;
}

static const char *who(bool writes)
{
    return text("%s %s", current_actor(), writes ? "writes" : "reads");
}

static void raise_in_device_code(Report *fault)
{
    access_note_launch(fault);
    report_error(fault);
}

/* Variables have no margin, because other data may lie next to them. */
static const Region *variable_beside(const char *address)
{
    enum { NEAR = 256 };
    for (size_t i = 0; i < region_count(); i++) {
        const Region *region = region_at(i);
        if (region->is_variable &&
            (uintptr_t)(address - region->start + NEAR / 8) < region->size + NEAR)
            return region;
    }
    return NULL;
}

static void report_no_region(const char *address, size_t bytes, bool writes)
{
    const Region *beside = variable_beside(address);
    if (beside)
        raise_in_device_code(region_fault(beside, address, bytes, place_here(), who(writes)));
    bool is_null = (uintptr_t)address < 1 << 20;
    Report *bad = report("invalid-pointer", place_here(), "%s %s", who(writes),
                         is_null ? "through a NULL pointer"
                                 : "ordinary host memory, or through a wild pointer");
    report_fix(bad, "give device code only pointers from cudaMalloc, cudaMallocManaged or "
                    "cudaMallocHost, also inside structs");
    raise_in_device_code(bad);
}

static void report_wrong_space(const Region *region, bool writes)
{
    Report *bad =
        report("invalid-pointer", place_here(), "%s %s", who(writes), region_describe(region));
    region_note(bad, region);
    report_fix(bad, running == HOST_FUNCTION
                        ? "copy the data to pinned memory earlier in the stream"
                        : "only the host can change constant memory, with cudaMemcpyToSymbol");
    raise_in_device_code(bad);
}

void report_misaligned(const char *address, size_t bytes)
{
    Report *bad = report("invalid-pointer", place_here(),
                         "%s accesses %zu bytes at an address that is not a multiple of %zu",
                         current_actor(), bytes, bytes);
    if (region_near(address)) region_note(bad, region_near(address));
    report_fix(bad, "cast a pointer to a wider type only where it is aligned for that type");
    access_note_launch(bad);
    report_error(bad);
}

static Checks enlist(Region *region, bool writes, const void *call)
{
    if (region->space == UNCHECKED) return BOUNDS_ONLY;
    if (region->space == SHARED) {
        shared_memory_enlist(region);
        return SHARED_MEMORY;
    }
    footprint_enlist(region, writes, call);
    if (!current.sees_races || region->space == CONSTANT) return WITH_FOOTPRINT;
    if (writes) runs_to_records(region);
    return region->has_records_in == current.op ? WITH_RACES : WITH_RUNS;
}

Site *site_find(const char *address, size_t bytes, bool writes, const void *call)
{
    Site *site = site_for(call);
    size_t offset = (uintptr_t)address - site->start;
    if (offset < site->size && bytes <= site->size - offset) return site;

    Region *region = region_near(address);
    if (!region) {
        if (!is_allowed_outside(site, address, bytes, writes))
            report_no_region(address, bytes, writes);
        return site;
    }
    if (region->freed || !region_holds(region, address, bytes))
        raise_in_device_code(region_fault(region, address, bytes, place_here(), who(writes)));
    if (running == HOST_FUNCTION ? !host_may_touch(region) : writes && region->space == CONSTANT)
        report_wrong_space(region, writes);

    runs_end(site);
    return aim(site, region, (uintptr_t)region->start, region->size, enlist(region, writes, call));
}
