#include "cusim/runtime/checks/flags.h"

#include <search.h>
#include <stdlib.h>

static int by_address(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const Flag *)a)->address;
    uintptr_t right = (uintptr_t)((const Flag *)b)->address;
    return (left > right) - (left < right);
}

Flag *flags_find(const Flags *flags, const void *address)
{
    Flag **found =
        flags->tree ? tfind(&(Flag){.address = address}, &flags->tree, by_address) : NULL;
    return found ? *found : NULL;
}

Flag *flags_add(Flags *flags, const void *address, uint64_t key)
{
    Flag *flag = zeroed(sizeof *flag);
    *flag = (Flag){.address = address, .key = key};
    if (!tsearch(flag, &flags->tree, by_address)) out_of_memory();
    return flag;
}

static void free_flag(void *flag)
{
    thread_clock_clear(&((Flag *)flag)->published);
    free(flag);
}

void flags_clear(Flags *flags)
{
    tdestroy(flags->tree, free_flag);
    flags->tree = NULL;
}
