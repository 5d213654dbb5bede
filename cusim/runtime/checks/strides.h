/* Most buffers are read, written or updated in a regular pattern, each byte by one thread. A
 * history of that would take twice the memory of the data, and most of the time, and could hold no
 * race.
 *
 * So a buffer's accesses are first kept as strides, such as "these 256 threads each read the next
 * four bytes". They become a history when a byte is used again, or in no pattern.
 *
 * A stride of neighbouring bytes also claims those that come next, by marking them as touched.
 * Each access to them then needs only to be the expected one. Another site that meets such a mark
 * goes the long way, where the claim is released. */
#ifndef CUSIM_CHECKS_STRIDES_H
#define CUSIM_CHECKS_STRIDES_H

#include "cusim/runtime/checks/barrier_order.h"
#include "cusim/runtime/checks/site.h"

/* Adds a plain read or write. Fails if the region's strides must become a history first. */
bool strides_add(Site *site, size_t offset, size_t bytes, Kind kind);
void strides_end(Site *site);
void strides_to_history(Region *region);
void site_use_history(Site *site);
void strides_forget(void);

/* Undoes what is left of a site's claim. */
void stride_release(Site *site);

/* Whether its latest access was the running thread's, to these bytes. */
ALWAYS_INLINE bool stride_ends_with(const Stride *stride, size_t offset, size_t bytes)
{
    return stride->next_offset - stride->offset_step == offset && stride->bytes == bytes &&
           stride->next_thread - stride->thread_step == moment.me;
}

/* Whether the running thread has just read these bytes at that site, as in `y[i] += x[i]`. */
ALWAYS_INLINE bool has_just_read(const Site *reader, const Site *writer, size_t offset,
                                 size_t bytes)
{
    return reader->region == writer->region && !reader->writes &&
           stride_ends_with(&reader->stride, offset, bytes);
}

/* Long steps, as in a grid-stride loop or from one row of a block to the next, would each miss the
 * cache. So this sends for what the site will need at that offset. */
ALWAYS_INLINE void stride_prefetch(const Site *site, size_t offset)
{
    const Region *region = site->region;
    if (offset >= site->size) return;
    __builtin_prefetch(region->start + offset);
    __builtin_prefetch(region->shadow.touched[site->writes].bits + offset / 64);
    if (region->defined) __builtin_prefetch(region->defined + offset / 64);
}

/* The usual case of strides_add(), for bytes that no other thread has touched: the pattern goes on.
 */
ALWAYS_INLINE bool stride_extend(Stride *stride, size_t offset)
{
    if (offset != stride->next_offset || moment.me != stride->next_thread) return false;
    stride->next_offset += stride->offset_step;
    stride->next_thread += stride->thread_step;
    stride->count++;
    return true;
}

/* Claims the rest of the 64 bytes that the site has just used, if they are free. They are also free
 * to a write where `reader` has claimed them for the very same threads. */
ALWAYS_INLINE void stride_claim(Site *site, const Site *reader, size_t bytes, bool writes)
{
    Stride *stride = &site->stride;
    Region *region = site->region;
    size_t word = stride->next_offset / 64, first = stride->next_offset % 64;
    if (first == 0 || word >= site->size / 64) return;
    size_t count = (64 - first) / bytes;
    uint64_t rest = ~0ULL << first, defined = region->defined ? region->defined[word] & rest : rest;
    bool follows_reader = reader && reader->stride.claimed == count &&
                          reader->stride.thread_step == stride->thread_step;
    const uint64_t *written = region->shadow.touched[true].bits;
    const uint64_t *read = follows_reader ? NULL : region->shadow.touched[false].bits;
    if ((written && (written[word] & rest)) || (read && (read[word] & rest))) return;
    if (defined != rest && !(writes ? defined == 0 : site->has_read_undefined)) return;

    region->shadow.touched[writes].bits[word] |= rest;
    stride->claim_was_undefined = writes && defined == 0;
    if (stride->claim_was_undefined) region->defined[word] |= rest;
    stride->claimed = (uint8_t)count;
    stride->count += count;
    site->quick_count += count;
}

/* For a site that has a claim. */
ALWAYS_INLINE bool stride_use_claim(Site *site, const char *address, size_t bytes)
{
    Stride *stride = &site->stride;
    if ((uintptr_t)address - site->start != stride->next_offset || moment.me != stride->next_thread)
        return false;
    stride->claimed--;
    stride->next_offset += bytes;
    stride->next_thread += stride->thread_step;
    return true;
}

#endif
