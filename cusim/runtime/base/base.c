#include "cusim/runtime/base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void out_of_memory(void)
{
    fputs("cusim: error: this machine has too little memory to check this program\n", stderr);
    fflush(NULL);
    _exit(1);
}

void *make_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity) return items;
    *capacity = 2 * *capacity + 2;
    items = reallocarray(items, *capacity, item_size);
    if (!items) out_of_memory();
    return items;
}

void prefer_huge_pages(void *start, size_t bytes)
{
    const size_t huge = 2 << 20, skip = -(uintptr_t)start % huge;
    if (bytes >= skip + huge)
        madvise((char *)start + skip, (bytes - skip) / huge * huge, MADV_HUGEPAGE);
}

void *zeroed(size_t bytes)
{
    void *memory = calloc(1, MAX(bytes, 1));
    if (!memory) out_of_memory();
    prefer_huge_pages(memory, bytes);
    return memory;
}

char *text(const char *format, ...)
{
    char *result;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&result, format, arguments) < 0) out_of_memory();
    va_end(arguments);
    return result;
}
