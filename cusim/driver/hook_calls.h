/* Tells the compiler's calls of the hooks for plain loads and stores, in assembly for x86-64. */
#ifndef CUSIM_HOOK_CALLS_H
#define CUSIM_HOOK_CALLS_H

#include "blocks.h"

typedef struct {
    char access[6]; /* "read" or "write" */
    bool reads;
    int bytes; /* 0 if the line calls no such hook */
} Hook;

Hook hook_called_by(const CodeLine *line);

#endif
