#include "cusim/runtime/streams/suspect.h"

#include "cusim/runtime/base/bits.h"

static LIST(const Op *) readers;
static const Region *source; /* what the first of them read; also the held report's reason */
static bool may_be_harmless, reader_is_running;

bool suspect_add_reader(const Op *reader, const Region *region)
{
    if (reader_is_running) return false;
    suspect_settle();
    reader_is_running = true;
    APPEND(readers, reader);
    if (readers.count > 1) return false;
    source = region;
    may_be_harmless = region->space != SHARED;
    return true;
}

void suspect_hold(Report *report)
{
    report_hold(report, &source);
}

/* Only a kernel's writes to plain device memory can be followed. The rest reach the host. */
static bool spoil_results(const Op *reader)
{
    bool wrote = false;
    for (const Use *use = reader->uses; use; use = use->next) {
        if (!use->writes) continue;
        if (!use->region || use->region->space != DEVICE || !use->region->defined) return false;
        bits_set(use->region->defined, use->from, use->to, false);
        wrote = true;
    }
    return wrote && reader->facts.kind == CUSIM_KERNEL;
}

/* Whether any result in `region`, or with NULL in any region, has yet to be replaced. */
static bool has_spoilt_results(const Region *region)
{
    for (size_t i = 0; i < readers.count; i++)
        for (const Use *use = readers.items[i]->uses; use; use = use->next)
            if (use->writes && (!region || use->region == region) &&
                bits_find(use->region->defined, use->from, use->to, false) < use->to)
                return true;
    return false;
}

/* A kernel that reads a spoilt result becomes a reader. Anything else may take it to the host. */
static bool takes_spoilt_results(const Op *op)
{
    for (const Use *use = op->uses; use && op->facts.kind != CUSIM_KERNEL; use = use->next)
        if (!use->writes && use->region && has_spoilt_results(use->region) &&
            bits_find(use->region->defined, use->from, use->to, false) < use->to)
            return true;
    return false;
}

void suspect_op_ended(const Op *op)
{
    if (readers.count > 0 && may_be_harmless)
        may_be_harmless = reader_is_running ? spoil_results(readers.items[readers.count - 1])
                                            : !takes_spoilt_results(op);
    reader_is_running = false;
    suspect_settle();
}

void suspect_settle(void)
{
    if (readers.count == 0 || reader_is_running) return;
    if (may_be_harmless && !has_spoilt_results(NULL)) {
        report_drop(&source);
        readers.count = 0;
        source = NULL;
    } else if (!may_be_harmless && op_before(readers.items[0], host.clock) != UNORDERED) {
        report_raise(&source);
    }
}

void suspect_explained_by_race(const Region *region)
{
    if (region == source) report_drop(&source);
}

void suspect_freeing(const Region *region)
{
    suspect_settle();
    if (region == source || (may_be_harmless && has_spoilt_results(region))) report_raise(&source);
    /* Its bits are about to go, so its part of the results can be followed no further. */
    for (size_t i = 0; i < readers.count; i++)
        for (const Use *use = readers.items[i]->uses; use; use = use->next)
            may_be_harmless &= use->region != region || !use->writes;
}
