#include "cusim/runtime/checks/bad_address.h"

#include "cusim/runtime/checks/actor.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/memory/region_report.h"

void report_in_device_code(Report *fault)
{
    access_note_launch(fault);
    if (running != KERNEL_CODE) report_error(fault); /* only a kernel can be left half done */
    report_fault(fault);
}

bool may_use_region(const Region *region, const char *address, size_t bytes, bool writes)
{
    if (region->freed || !region_holds(region, address, bytes)) return false;
    return !writes || region->space != CONSTANT;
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

static Report *no_region(const char *address, const char *who)
{
    bool is_null = (uintptr_t)address < 1 << 20;
    Report *bad = report("invalid-pointer", place_here(), "%s %s", who,
                         is_null ? "through a NULL pointer"
                                 : "ordinary host memory, or through a wild pointer");
    report_fix(bad, "give device code only pointers from cudaMalloc, cudaMallocManaged or "
                    "cudaMallocHost, also inside structs");
    return bad;
}

static Report *writes_constant(const Region *region, const char *who)
{
    Report *bad = report("invalid-pointer", place_here(), "%s %s", who, region_describe(region));
    region_note(bad, region);
    report_fix(bad, "only the host can change constant memory, with cudaMemcpyToSymbol");
    return bad;
}

void report_bad_address(const Region *region, const char *address, size_t bytes, bool writes)
{
    const char *who = text("%s %s", current_actor(), writes ? "writes" : "reads");
    if (!region) region = variable_beside(address);
    Report *bad =
        region ? region_fault(region, address, bytes, place_here(), who) : no_region(address, who);
    report_in_device_code(bad ? bad : writes_constant(region, who));
}

void report_misaligned(const char *address, size_t alignment)
{
    Report *bad = report("invalid-pointer", place_here(),
                         "%s accesses %zu bytes at an address that is not a multiple of %zu",
                         current_actor(), alignment, alignment);
    if (region_near(address)) region_note(bad, region_near(address));
    report_fix(bad, "cast a pointer to a wider type only where it is aligned for that type");
    report_in_device_code(bad);
}
