/* Most buffers are read, written or updated in a regular pattern, each byte by one thread. A
 * history of that would take twice the memory of the data, and most of the time, and could hold no
 * race.
 *
 * So a buffer's accesses are first kept as strides, such as "these 256 threads each read the next
 * four bytes". They become a history when a byte is used again, or in no pattern. */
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

/* Whether the running thread has just read these bytes at that site, as in `y[i] += x[i]`. */
ALWAYS_INLINE bool has_just_read(const Site *reader, const Site *writer, size_t offset,
                                 size_t bytes)
{
    const Stride *reads = &reader->stride;
    return reader->region == writer->region && !reader->writes && reads->bytes == bytes &&
           reads->next_offset - reads->offset_step == offset &&
           reads->next_thread - reads->thread_step == moment.me;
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

#endif
