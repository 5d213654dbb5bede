/* The words for a race that hazard.c has found. `order` decides between an error and a warning. */
#ifndef CUSIM_STREAMS_HAZARD_REPORT_H
#define CUSIM_STREAMS_HAZARD_REPORT_H

#include "cusim/runtime/streams/hazard.h"

void report_stream_race(const Use *later, const Use *earlier, size_t offset, Order order);
void report_host_race(HostAccess access, const Use *earlier, Order order);

#endif
