/* A load or a store by running code: it is checked, and may be where a thread lets the others run.
 */
#ifndef CUSIM_KERNEL_LOAD_STORE_H
#define CUSIM_KERNEL_LOAD_STORE_H

#include "cusim/runtime/checks/access.h"

void device_access(const char *address, size_t bytes, bool writes, Manner manner, const void *call);
void check_and_yield(Site *site, const char *address, size_t bytes, Plane plane, bool needs_value);

/* For a range that a C library function is about to touch, whoever is running. */
void bulk_access(const void *address, size_t bytes, bool writes, const void *call);

#endif
