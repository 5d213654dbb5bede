#include "cusim/runtime/base/kernel_output.h"

#include "cusim/runtime/base/base.h"

#include <stdio.h>
#include <stdlib.h>

static LIST(char *) kernel_output;
static size_t ever_added;

void kernel_output_add(char *text)
{
    APPEND(kernel_output, text);
    ever_added++;
}

size_t kernel_output_count(void)
{
    return ever_added;
}

bool kernel_output_since(size_t count, char **joined)
{
    size_t newer = ever_added - count, bytes;
    if (newer == 0 || newer > kernel_output.count) return newer == 0;
    FILE *all = open_memstream(joined, &bytes);
    if (!all) out_of_memory();
    for (size_t i = kernel_output.count - newer; i < kernel_output.count; i++)
        fputs(kernel_output.items[i], all);
    return fclose(all) == 0;
}

void kernel_output_flush(void)
{
    for (size_t i = 0; i < kernel_output.count; i++) {
        fputs(kernel_output.items[i], stdout);
        free(kernel_output.items[i]);
    }
    kernel_output.count = 0;
}

void kernel_output_drop(void)
{
    while (kernel_output.count > 0) free(kernel_output.items[--kernel_output.count]);
}
