/* The reports for an address that device code may not use. They return only in a kernel under
 * CUSIM_KEEP_GOING, and the access must not be made then. */
#ifndef CUSIM_CHECKS_BAD_ADDRESS_H
#define CUSIM_CHECKS_BAD_ADDRESS_H

#include "cusim/runtime/memory/region.h"

bool may_use_region(const Region *region, const char *address, size_t bytes, bool writes);

/* `region` is the one that the address is near, or NULL. */
void report_bad_address(const Region *region, const char *address, size_t bytes, bool writes);
void report_misaligned(const char *address, size_t alignment);

/* Adds the launch to a report and raises it, in the same way. */
void report_in_device_code(Report *fault);

#endif
