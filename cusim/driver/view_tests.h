/* The instructions that host_checks.h puts into a loop. They may change %rax and the flags. */
#ifndef CUSIM_VIEW_TESTS_H
#define CUSIM_VIEW_TESTS_H

#include "cusim/runtime/base/host_work.h"
#include "hook_calls.h"

#include <stdio.h>

/* Each hook's call has a HostView, known by the number of its line. Each thread has a copy. */
void write_view(size_t view, FILE *out);

/* `address` is a register. These jump to `on_failure`: if it, or the address `reach` bytes from it,
 * is outside the view; and if a read there would find poison. */
void write_view_test(size_t view, const char *address, int reach, const char *on_failure,
                     FILE *out);
void write_poison_test(const char *address, const char *on_failure, FILE *out);

/* A smaller read gets no view while there is any poison. */
static inline bool may_read_poison(Hook hook)
{
    return hook.reads && hook.bytes >= 4;
}

void write_counts(HostWork work, FILE *out);

#endif
