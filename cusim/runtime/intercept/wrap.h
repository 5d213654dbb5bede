/* The C library has no hooks in it, so the linker sends the program's calls to us first: a call to
 * memcpy arrives at __wrap_memcpy. Calls from the runtime itself go straight to the library. */
#ifndef CUSIM_INTERCEPT_WRAP_H
#define CUSIM_INTERCEPT_WRAP_H

#include "cusim/runtime/kernel/load_store.h"

#include <string.h>

#define CHECK_READ(address, bytes) bulk_access(address, bytes, false, CALLER)
#define CHECK_WRITE(address, bytes) bulk_access(address, bytes, true, CALLER)
#define CHECK_STRING(string) (CHECK_READ(string, 1), CHECK_READ(string, strlen(string) + 1))

// clang-format off
#define WRAP(Result, name, parameters, checks, arguments) \
    Result __wrap_##name parameters { checks; return name arguments; }
// clang-format on

#endif
