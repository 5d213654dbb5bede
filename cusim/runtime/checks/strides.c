#include "cusim/runtime/checks/strides.h"

#include "cusim/runtime/base/bits.h"
#include "cusim/runtime/checks/current.h"
#include "cusim/runtime/checks/history.h"

/* A run of strides that are alike and evenly spaced, as those of one block after another are. */
typedef struct {
    Site *site;
    Region *region;
    Stride last;
    size_t count, offset_step;
    Record thread_step;
} StrideRun;

static struct {
    LIST(StrideRun) ended;
    size_t latest_run[SITES]; /* of each site, as an index into those, which may be out of date */
    LIST(Site *) sites;       /* that have had one in this operation */
} strides;

void strides_forget(void)
{
    strides.ended.count = strides.sites.count = 0;
}

void stride_release(Site *site)
{
    Stride *stride = &site->stride;
    if (stride->claimed == 0) return;
    size_t word = stride->next_offset / 64;
    uint64_t rest = ~0ULL << stride->next_offset % 64;
    site->region->shadow.touched[site->writes].bits[word] &= ~rest;
    if (stride->claim_was_undefined) site->region->defined[word] &= ~rest;
    stride->count -= stride->claimed;
    site->quick_count -= stride->claimed;
    stride->claimed = 0;
}

static bool extend_run(StrideRun *run, const Site *site)
{
    const Stride *last = &run->last, *next = &site->stride;
    if (run->site != site || run->region != site->region || last->count != next->count ||
        last->bytes != next->bytes || last->offset_step != next->offset_step ||
        last->thread_step != next->thread_step)
        return false;
    size_t offset_step = next->next_offset - last->next_offset;
    Record thread_step = next->next_thread - last->next_thread;
    if (run->count > 1 && (offset_step != run->offset_step || thread_step != run->thread_step))
        return false;
    *run = (StrideRun){run->site, run->region, *next, run->count + 1, offset_step, thread_step};
    return true;
}

void strides_end(Site *site)
{
    stride_release(site);
    size_t *latest = &strides.latest_run[site - sites];
    if (site->stride.count > 0 &&
        (*latest >= strides.ended.count || !extend_run(&strides.ended.items[*latest], site))) {
        *latest = strides.ended.count;
        APPEND(strides.ended, (StrideRun){site, site->region, site->stride, .count = 1});
    }
    site->stride = (Stride){0};
}

/* No two reads in strides share a byte, nor two writes, so each is the first of its kind. */
static void make_records(const StrideRun *old, Stride stride)
{
    History *history = old->region->shadow.history;
    Kind kind = old->site->writes ? WRITES : READS;
    if (kind == WRITES) history_forbid_rereads(history); /* it may have followed a read */
    for (; stride.count > 0; stride.count--) {
        size_t offset = stride.next_offset -= stride.offset_step;
        Record record = (stride.next_thread -= stride.thread_step) | (Record)(old->site - sites);
        history_fit(old->region, offset, stride.bytes);
        int shift = __builtin_ctz(history->cell_bytes);
        Record *entries = history_entry(history, kind, offset >> shift);
        for (size_t i = 0; i < (stride.bytes >> shift); i++) entries[i] = record;
    }
}

static void make_records_of_run(const StrideRun *run)
{
    Stride stride = run->last;
    for (size_t i = 0; i < run->count; i++) {
        make_records(run, stride);
        stride.next_offset -= run->offset_step;
        stride.next_thread -= run->thread_step;
    }
}

void strides_to_history(Region *region)
{
    if (!history_begin(region, current.op)) return;
    for (size_t i = 0; i < strides.sites.count; i++) {
        Site *site = strides.sites.items[i];
        if (site->region != region || site->checks != WITH_STRIDES) continue;
        strides_end(site);
        site->checks = WITH_HISTORY;
        site->history = region->shadow.history;
    }
    for (size_t i = 0; region->shadow.stride_count > 0 && i < strides.ended.count; i++)
        if (strides.ended.items[i].region == region) make_records_of_run(&strides.ended.items[i]);
}

void site_use_history(Site *site)
{
    strides_to_history(site->region);
    site->checks = WITH_HISTORY;
    site->history = site->region->shadow.history;
}

static bool is_touched(const Site *site, bool writes, size_t offset, size_t bytes)
{
    const uint64_t *bits = site->region->shadow.touched[writes].bits;
    return bits && bits_find(bits, offset, offset + bytes, true) < offset + bytes;
}

static const Site *own_reader(const Site *writer, size_t offset, size_t bytes)
{
    for (size_t i = 0; i < strides.sites.count; i++)
        if (has_just_read(strides.sites.items[i], writer, offset, bytes))
            return strides.sites.items[i];
    return NULL;
}

/* If the bytes seem to have been touched, that may be only a claim. */
static void release_claims_on(Site *site, size_t offset, size_t bytes)
{
    stride_release(site);
    if (!is_touched(site, false, offset, bytes) && !is_touched(site, true, offset, bytes)) return;
    for (size_t i = 0; i < strides.sites.count; i++)
        if (strides.sites.items[i]->region == site->region) stride_release(strides.sites.items[i]);
}

/* The next block, or the next row of a block, most likely takes the same steps as the last. */
static void start_stride(Site *site, size_t offset, size_t bytes)
{
    Stride old = site->stride;
    size_t length = old.count * old.offset_step, next = 2 * offset - (old.next_offset - length);
    stride_prefetch(site, next);
    stride_prefetch(site, next + length - old.offset_step);
    if (!site->has_had_stride) APPEND(strides.sites, site);
    site->has_had_stride = true;
    strides_end(site);
    site->stride =
        (Stride){.offset_step = old.offset_step, .thread_step = old.thread_step, .bytes = bytes};
    site->region->shadow.stride_count++;
}

bool strides_add(Site *site, size_t offset, size_t bytes, Kind kind)
{
    enum { FREE_STRIDES = 1024, ACCESSES_PER_STRIDE = 16 };
    Shadow *shadow = &site->region->shadow;
    size_t affordable = FREE_STRIDES + current.accesses / ACCESSES_PER_STRIDE;
    if ((kind != READS && kind != WRITES) || shadow->has_history_in == current.op ||
        shadow->stride_count > affordable || bytes > UINT32_MAX)
        return false;
    if (stride_ends_with(&site->stride, offset, bytes)) return true;
    release_claims_on(site, offset, bytes);
    if (is_touched(site, true, offset, bytes)) return false;
    bool was_read = is_touched(site, false, offset, bytes);
    const Site *reader = was_read && kind == WRITES ? own_reader(site, offset, bytes) : NULL;
    if (was_read && !reader) return false;

    Stride *stride = &site->stride;
    if (stride->count == 1 && stride->bytes == bytes) { /* the second access sets the pattern */
        stride->offset_step += offset - stride->next_offset;
        stride->thread_step += moment.me - stride->next_thread;
    } else if (stride->count == 0 || stride->bytes != bytes || offset != stride->next_offset ||
               moment.me != stride->next_thread) {
        start_stride(site, offset, bytes);
    }
    stride->next_offset = offset + stride->offset_step;
    stride->next_thread = moment.me + stride->thread_step;
    stride->count++;
    if (reader) stride->reader = (uint16_t)(reader - sites);
    return true;
}
