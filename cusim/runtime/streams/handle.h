/* Which handles of streams and events are alive. Using one that is dead, or never was, is undefined
 * in CUDA: no error code is promised, so it is reported at once. */
#ifndef CUSIM_STREAMS_HANDLE_H
#define CUSIM_STREAMS_HANDLE_H

#include "cusim/runtime/base/place.h"

void handle_add(void *handle, const char *type);
void handle_check(const void *handle, const char *type);
void handle_kill(const void *handle);
void handle_each_live(void (*visit)(void *handle, const char *type, const Place *made));

#endif
